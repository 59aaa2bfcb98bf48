{% macro replace_view(view, sql) %}
    {{ return("create or replace view " ~ oddsmith._table_name(view) ~ " as " ~ sql) }}
{% endmacro %}
