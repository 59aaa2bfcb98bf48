{% macro postgres__draw(hex_digits) %}
    {{ return("cast(cast('x' || " ~ hex_digits ~ " as bit(52)) as bigint)") }}
{% endmacro %}
