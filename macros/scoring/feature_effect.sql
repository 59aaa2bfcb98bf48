{# One feature's share of the log-odds. #}
{% macro feature_effect(rows) %}
    {% set effect = oddsmith.feature_lookup(rows, "effect") %}
    {% set product = oddsmith.feature_product(rows) %}
    {% if product is none %} {{ return(effect) }} {% endif %}
    {{ return("(" ~ effect ~ " + " ~ oddsmith.feature_lookup(rows, "effect_per_unit") ~ " * " ~ product ~ ")") }}
{% endmacro %}
