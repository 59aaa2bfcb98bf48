{# Each row's `outcome`, `weight`, `probability` and `score`, and the columns in `also`. #}
{% macro _scored_rows(relation, card, outcome, weight, also={}) %}
    {% set columns = dict(also, outcome=outcome, weight=oddsmith._row_weight(weight)) %}
    select {{ columns | join(", ") }}, oddsmith_probability as probability, oddsmith_score as score
    from {{ oddsmith._with_scores(relation, card, columns) }} as scored
{% endmacro %}
