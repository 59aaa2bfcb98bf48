{# One feature's whole points. Halves round up, spelled out because engines round differently. #}
{% macro feature_points(rows) %}
    {% set points = oddsmith.feature_lookup(rows, "points", whole=true) %}
    {% set product = oddsmith.feature_product(rows) %}
    {% if product is none %} {{ return(points) }} {% endif %}
    {% set scaled = oddsmith.feature_lookup(rows, "points_per_unit") ~ " * " ~ product %}
    {{ return("(" ~ points ~ " + cast(floor(" ~ scaled ~ " + " ~ oddsmith.number(0.5) ~ ") as bigint))") }}
{% endmacro %}
