{% macro spark__draw(hex_digits) %}
    {{ return("cast(conv(" ~ hex_digits ~ ", 16, 10) as bigint)") }}
{% endmacro %}
