{# SQLite reads some decimals, such as 0.002877, as a neighbouring double, but whole numbers exactly. #}
{% macro sqlite__number(number) %}
    {% if number | abs == oddsmith._infinity() %}
        {{ return("9e999" if number > 0 else "(-9e999)") }}
    {% elif number.is_integer() and number | abs < 2 ** 53 %} {{ return("(%.1f)" % number) }}
    {% endif %}
    {% set whole, divisor = number.as_integer_ratio() %}
    {% set shift = [whole.bit_length() - 53, 0] | max %}
    {{ return("(%d * pow(2, %d) /* %r */)" % (whole // 2 ** shift, shift + 1 - divisor.bit_length(), number)) }}
{% endmacro %}
