{% macro drop_table(table) %}
    {{ return("drop table if exists " ~ oddsmith.table_name(table)) }}
{% endmacro %}
