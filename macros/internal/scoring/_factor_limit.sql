{# The size past which a linear term's value is taken for a fault in the data, such as 1e30. #}
{% macro _factor_limit(factor) %}
    {# No day up to the year 9999 is so far from 1970, but the date 'infinity' is. #}
    {% if factor.type == "date" %} {{ return(3000000.0) }} {% endif %}
    {{ return([1000000000000000.0, 1000000 * factor.fill | abs] | max) }}
{% endmacro %}
