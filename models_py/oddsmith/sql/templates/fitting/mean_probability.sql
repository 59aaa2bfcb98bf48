{# The predicted and observed bad rates of a relation of `log_odds`, `outcome` and `weight`. #}
{% macro mean_probability(relation, shift) %}
    {% set probability = oddsmith._logistic("(log_odds + " ~ oddsmith._number(shift) ~ ")") %}
    select
        {{ oddsmith._ratio("sum(weight * " ~ probability ~ ")", "sum(weight)") }} as predicted,
        {{ oddsmith._ratio("sum(weight * outcome)", "sum(weight)") }} as observed
    from {{ oddsmith._unaliased(relation) }} as source
{% endmacro %}
