{% macro trino__fail(message) %} {{ return("fail(" ~ message ~ ")") }} {% endmacro %}
