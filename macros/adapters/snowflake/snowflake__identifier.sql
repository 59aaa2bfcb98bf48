{# A name that needs no quotes is taken to have been created without them, so in upper case. #}
{% macro snowflake__identifier(name) %}
    {% set is_plain = modules.re.fullmatch("[A-Za-z_][A-Za-z0-9_$]*", name) %}
    {{ return('"' ~ (name | upper if is_plain else name) | replace('"', '""') ~ '"') }}
{% endmacro %}
