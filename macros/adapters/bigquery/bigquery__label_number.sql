{# As in PostgreSQL, a boolean cannot be cast to a double. #}
{% macro bigquery__label_number(value) %}
    {{ return(oddsmith.postgres__label_number(value)) }}
{% endmacro %}
