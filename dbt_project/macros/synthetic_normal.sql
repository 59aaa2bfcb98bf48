{# Box and Muller's transform. #}
{% macro synthetic_normal(purpose) %}
    (
        sqrt(-2 * ln({{ synthetic_uniform(purpose ~ " radius") }}))
        * cos(2 * pi() * {{ synthetic_uniform(purpose ~ " angle") }})
    )
{% endmacro %}
