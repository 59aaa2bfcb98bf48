{% macro spark__stacked_values(values) %}
    {{ return("posexplode(array(" ~ values | join(", ") ~ ")) as (request, x)") }}
{% endmacro %}
