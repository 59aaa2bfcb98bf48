{# Each row's `outcome`, `weight`, `probability` and `score`. #}
{% macro scored_rows(relation, card, outcome, weight) %}
    select outcome, weight, oddsmith_probability as probability, oddsmith_score as score
    from
        {{ oddsmith.with_scores(relation, card, {"outcome": outcome, "weight": oddsmith.row_weight(weight)}) }}
        as scored
{% endmacro %}
