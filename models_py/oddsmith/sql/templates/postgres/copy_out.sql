{% macro copy_out(sql) %} {{ return("copy (" ~ sql ~ "\n) to stdout (format csv)") }} {% endmacro %}
