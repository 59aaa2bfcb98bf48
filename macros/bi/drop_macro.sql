{% macro drop_macro(macro) %}
    {{ return("drop macro table if exists " ~ oddsmith.table_name(macro)) }}
{% endmacro %}
