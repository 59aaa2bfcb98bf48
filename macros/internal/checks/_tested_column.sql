{# dbt hands a test its column as SQL, in quotes if the YAML says `quote: true`. #}
{% macro _tested_column(column_name) %}
    {% set quote = column_name[0] %}
    {% if quote in ('"', "`") and column_name[-1] == quote %}
        {{ return(column_name[1:-1]) }}
    {% endif %}
    {{ return(column_name) }}
{% endmacro %}
