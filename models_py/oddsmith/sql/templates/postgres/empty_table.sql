{% macro empty_table(table) %}
    {{ return("truncate table " ~ oddsmith._table_name(table)) }}
{% endmacro %}
