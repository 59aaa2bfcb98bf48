{# A relation of `outcome`, `weight` and `probability`, for the metrics. #}
{% macro scored_outcomes(relation, card, outcome, weight=none) %}
    {{ oddsmith.select_terms(relation, {
        "outcome": outcome,
        "weight": oddsmith.row_weight(weight),
        "probability": oddsmith.probability(card),
    }) }}
{% endmacro %}
