{# A cast gives 0 for any text, but a comparison converts only text that is a number. #}
{% macro sqlite__parsed_number(value) %}
    {{ return("case when cast(" ~ value ~ " as real) = trim(" ~ value ~ ") then cast(" ~ value ~ " as real) end") }}
{% endmacro %}
