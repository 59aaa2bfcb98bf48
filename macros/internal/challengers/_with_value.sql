{# DuckDB only. `body`, in which `name` stands for `value`, worked out once for each row. #}
{% macro _with_value(name, value, body) %}
    {{ return("list_transform([" ~ value ~ "], lambda " ~ name ~ ": " ~ body ~ ")[1]") }}
{% endmacro %}
