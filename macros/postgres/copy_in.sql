{% macro copy_in(table) %}
    {{ return("copy " ~ oddsmith.table_name(table) ~ " from stdin (format csv)") }}
{% endmacro %}
