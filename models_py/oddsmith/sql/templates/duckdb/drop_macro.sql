{% macro drop_macro(macro) %}
    {{ return("drop macro table if exists " ~ oddsmith._table_name(macro)) }}
{% endmacro %}
