{% macro copy_in(table, columns) %}
    {{ return("copy " ~ oddsmith._table_name(table) ~ " (" ~ oddsmith._identifiers(columns) | join(", ") ~ ") from stdin (format csv)") }}
{% endmacro %}
