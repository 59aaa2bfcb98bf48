{% macro identifier(name) %}
    {{ return(adapter.dispatch("identifier", "oddsmith")(name | string)) }}
{% endmacro %}

{% macro default__identifier(name) %}
    {{ return('"' ~ name | replace('"', '""') ~ '"') }}
{% endmacro %}
