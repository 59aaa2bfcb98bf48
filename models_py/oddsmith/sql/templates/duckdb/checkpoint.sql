{# DuckDB only. Moves the log into the file, which closing does too but without reporting a failure. #}
{% macro checkpoint() %} {{ return("checkpoint") }} {% endmacro %}
