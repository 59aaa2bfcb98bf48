{# The band of a number, from 1, beside the row of `band_cuts`. NULL for NULL and NaN. #}
{% macro _band_number(value, bands) %}
    case
        when {{ value }} is null or not {{ oddsmith._is_value(value) }}
        then null
        {% for place in range(1, bands) %}
            when cut_{{ place }} is null or {{ value }} <= cut_{{ place }} then {{ place }}
        {% endfor %}
        else {{ bands }}
    end
{% endmacro %}
