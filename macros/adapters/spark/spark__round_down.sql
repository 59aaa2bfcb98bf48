{# Spark's floor gives a bigint, and fails beyond one. A double that large is whole already. #}
{% macro spark__round_down(value) %}
    {{ return("case when abs(" ~ value ~ ") < 1e18 then cast(floor(" ~ value ~ ") as double) else " ~ value ~ " end") }}
{% endmacro %}
