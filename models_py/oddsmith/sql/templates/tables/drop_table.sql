{% macro drop_table(table) %}
    {{ return("drop table if exists " ~ oddsmith._table_name(table)) }}
{% endmacro %}
