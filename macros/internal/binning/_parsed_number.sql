{# The number that a value's text spells. If it spells none, NULL or the engine's own error. #}
{% macro _parsed_number(value) %}
    {{ return(adapter.dispatch("parsed_number", "oddsmith")(value)) }}
{% endmacro %}

{% macro default__parsed_number(value) %}
    {% set cast = {"postgres": "cast", "redshift": "cast", "bigquery": "safe_cast"}.get(target.type, "try_cast") %}
    {{ return(cast ~ "(" ~ oddsmith.as_text(value) ~ " as " ~ oddsmith._type_name("number") ~ ")") }}
{% endmacro %}
