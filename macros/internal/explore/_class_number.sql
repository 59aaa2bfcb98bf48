{# The class of a row's `outcome`: 1 for bad, 2 for good and 3 for unknown. #}
{% macro _class_number() %} {{ return("coalesce(2 - outcome, 3)") }} {% endmacro %}
