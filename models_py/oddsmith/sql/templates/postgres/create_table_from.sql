{% macro create_table_from(table, sql) %}
    {{ return("create table " ~ oddsmith._table_name(table) ~ " as " ~ sql) }}
{% endmacro %}
