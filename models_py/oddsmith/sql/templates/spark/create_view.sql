{# Points the name `view` at a table, in one step. #}
{% macro create_view(view, table) %}
    {{ return("create or replace view " ~ oddsmith._table_name(view) ~ " as " ~ oddsmith._select_all(oddsmith._table_name(table))) }}
{% endmacro %}
