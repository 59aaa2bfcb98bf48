{% macro tsql__identifier(name) %}
    {{ return("[" ~ name | replace("]", "]]") ~ "]") }}
{% endmacro %}
