{% macro sqlite__epoch_days(value, has_offset) %}
    {{ return("(julianday(date(" ~ value ~ ")) - julianday('1970-01-01'))") }}
{% endmacro %}
