{# A count is a whole number unless it is a sum of weights. #}
{% macro _as_count(expression, weight) %}
    {% set count = "coalesce(" ~ expression ~ ", 0)" %}
    {{ return("cast(" ~ count ~ " as bigint)" if weight is none else oddsmith._as_number(count)) }}
{% endmacro %}
