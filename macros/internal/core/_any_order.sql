{# Ends a window whose order does not matter. Spark insists on one, which would slow the others. #}
{% macro _any_order() %}
    {{ return(" order by 1" if target.type == "spark" else "") }}
{% endmacro %}
