{# Of the numbers, only a four-byte integer can be cast directly. #}
{% macro postgres__as_boolean(value) %}
    {{ return("cast(" ~ oddsmith.as_text(value) ~ " as boolean)") }}
{% endmacro %}
