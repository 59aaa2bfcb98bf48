{# A plain number that a coefficient multiplies. `fill` stands in where it is not finite. #}
{% macro factor_value(factor) %}
    {% set value = oddsmith.as_number(oddsmith.input_value(factor)) %}
    {{ return("coalesce(" ~ oddsmith.finite(value) ~ ", " ~ oddsmith.number(factor.fill) ~ ")") }}
{% endmacro %}
