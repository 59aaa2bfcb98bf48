{# A boolean can be cast to a double only from within a variant. #}
{% macro snowflake__label_number(value) %}
    {{ return(oddsmith._as_number("to_variant(" ~ value ~ ")")) }}
{% endmacro %}
