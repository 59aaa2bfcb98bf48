{# The `literal` of each value, as a list. #}
{% macro _literals(values) %}
    {% set literals = [] %}
    {% for value in values %} {% do literals.append(oddsmith._literal(value)) %} {% endfor %}
    {{ return(literals) }}
{% endmacro %}
