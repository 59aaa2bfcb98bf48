{# The predicted and observed bad rates of a relation of `log_odds`, `outcome` and `weight`. #}
{% macro mean_probability(relation, shift) %}
    {% set probability = oddsmith.logistic("(log_odds + " ~ oddsmith.number(shift) ~ ")") %}
    select
        {{ oddsmith.ratio("sum(weight * " ~ probability ~ ")", "sum(weight)") }} as predicted,
        {{ oddsmith.ratio("sum(weight * outcome)", "sum(weight)") }} as observed
    from {{ oddsmith.unaliased(relation) }} as source
{% endmacro %}
