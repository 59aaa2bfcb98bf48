{# The relative error with which a column of this kind holds a decimal. #}
{% macro _rounding_error(kind) %} {{ return(1e-7 if kind == "float" else 1e-15) }} {% endmacro %}
