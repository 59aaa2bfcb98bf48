{% macro _as_number(expression) %}
    {{ return("cast(" ~ expression ~ " as " ~ oddsmith._type_name("number") ~ ")") }}
{% endmacro %}
