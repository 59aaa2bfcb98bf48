{% macro signed_log(column) %}
    {% set value = oddsmith._as_number(oddsmith.identifier(column)) %}
    {{ return("sign(" ~ value ~ ") * ln(1 + abs(" ~ value ~ "))") }}
{% endmacro %}
