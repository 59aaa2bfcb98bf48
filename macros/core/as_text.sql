{% macro as_text(expression) %}
    {{ return("cast(" ~ expression ~ " as " ~ oddsmith.type_name("text") ~ ")") }}
{% endmacro %}
