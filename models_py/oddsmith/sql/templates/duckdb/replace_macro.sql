{# DuckDB only. A persistent table macro. #}
{% macro replace_macro(macro, parameters, sql) %}
    {{ return("create or replace macro " ~ oddsmith._table_name(macro) ~ "(" ~ parameters ~ ") as table " ~ sql) }}
{% endmacro %}
