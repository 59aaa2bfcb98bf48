{# The relative error with which a column of this kind holds a decimal, as SQL. #}
{% macro _rounding_error(kind) %}
    {{ return(oddsmith._number(1e-7 if kind == "float" else 1e-15)) }}
{% endmacro %}
