{# What one good and one bad stand for, if rows have a `weight` and this model took it as sampling. #}
{% macro _sampling_of(fit, weight) %}
    {{ return([fit.good_weight, fit.bad_weight] if weight and fit and fit.get("good_weight") else none) }}
{% endmacro %}
