{% macro as_text(expression) %}
    {{ return("cast(" ~ expression ~ " as " ~ oddsmith._type_name("text") ~ ")") }}
{% endmacro %}
