{# The server gathers no statistics of a temporary table by itself. #}
{% macro analyze_table(table) %}
    {{ return("analyze " ~ oddsmith._table_name(table)) }}
{% endmacro %}
