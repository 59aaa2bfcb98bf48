{% macro replace_table(table, sql, temporary=false) %}
    {{ return("create or replace " ~ ("temporary " if temporary else "") ~ "table " ~ oddsmith._table_name(table) ~ " as " ~ sql) }}
{% endmacro %}
