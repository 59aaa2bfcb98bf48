{# The card's `position` of the bin that the row falls in, for one feature's rows of the card. #}
{% macro _feature_position(rows) %}
    {{ return(oddsmith._feature_lookup(rows, "position", whole=true)) }}
{% endmacro %}
