{% macro drop_view(view) %}
    {{ return("drop view if exists " ~ oddsmith._table_name(view)) }}
{% endmacro %}
