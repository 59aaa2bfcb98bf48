{# Plain SQL cannot raise, but a cast can fail. The empty ending keeps it from being worked out beforehand. #}
{% macro redshift__fail(message) %}
    {{ return("cast(" ~ message ~ " || left(cast(random() as varchar), 0) as integer)") }}
{% endmacro %}
