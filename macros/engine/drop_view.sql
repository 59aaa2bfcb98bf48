{% macro drop_view(view) %}
    {{ return("drop view if exists " ~ oddsmith.table_name(view)) }}
{% endmacro %}
