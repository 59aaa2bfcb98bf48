{% macro copy_in(table) %}
    {{ return("copy " ~ oddsmith._table_name(table) ~ " from stdin (format csv)") }}
{% endmacro %}
