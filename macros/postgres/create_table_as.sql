{% macro create_table_as(table, sql) %}
    {{ return("create table " ~ oddsmith.table_name(table) ~ " as " ~ sql) }}
{% endmacro %}
