{# What an input is called: its column, or else its SQL. #}
{% macro _input_name(input) %} {{ return(input.get("column") or input.sql) }} {% endmacro %}
