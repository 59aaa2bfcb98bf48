{# One feature's whole points. Halves round up, spelled out because engines round differently. #}
{% macro _feature_points(rows) %}
    {% set points = oddsmith._feature_lookup(rows, "points", whole=true) %}
    {% set product = oddsmith._feature_product(rows) %}
    {% if product is none %} {{ return(points) }} {% endif %}
    {% set scaled = oddsmith._feature_lookup(rows, "points_per_unit") ~ " * " ~ product %}
    {# Past this many points, the sums and the ranks of reasons would no longer be exact. #}
    {% set checked = "case when abs(" ~ scaled ~ ") <= " ~ oddsmith._number(10 ** 12) ~ " then " ~ scaled
        ~ " else " ~ oddsmith._too_large(rows[0].rule.times, product) ~ " end" %}
    {{ return("(" ~ points ~ " + cast(floor(" ~ checked ~ " + " ~ oddsmith._number(0.5) ~ ") as bigint))") }}
{% endmacro %}
