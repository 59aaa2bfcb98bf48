{% macro as_integer(expression) %}
    {{ return("cast(" ~ expression ~ " as integer)") }}
{% endmacro %}
