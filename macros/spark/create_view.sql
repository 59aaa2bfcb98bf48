{# Points the name `view` at a table, in one step. #}
{% macro create_view(view, table) %}
    {{ return("create or replace view " ~ oddsmith.table_name(view) ~ " as " ~ oddsmith.select_all(oddsmith.table_name(table))) }}
{% endmacro %}
