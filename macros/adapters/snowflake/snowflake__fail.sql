{# A failed cast quotes its text. The empty ending keeps it from being worked out beforehand. #}
{% macro snowflake__fail(message) %}
    {{ return("cast(" ~ message ~ " || left(uuid_string(), 0) as integer)") }}
{% endmacro %}
