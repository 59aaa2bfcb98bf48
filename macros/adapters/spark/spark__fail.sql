{% macro spark__fail(message) %} {{ return("raise_error(" ~ message ~ ")") }} {% endmacro %}
