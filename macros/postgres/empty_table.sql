{% macro empty_table(table) %}
    {{ return("truncate table " ~ oddsmith.table_name(table)) }}
{% endmacro %}
