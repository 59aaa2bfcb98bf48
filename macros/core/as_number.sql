{% macro as_number(expression) %}
    {{ return("cast(" ~ expression ~ " as " ~ oddsmith.type_name("number") ~ ")") }}
{% endmacro %}
