{# For goods and for bads, the greatest weight of one row and the total. #}
{% macro heaviest_rows(relation, outcome, weight) %}
    select max(weight) as heaviest, sum(weight) as total
    from
        {{ oddsmith._select_terms(relation, {"outcome": outcome, "weight": oddsmith._row_weight(weight)}) }}
        as weighed
    where outcome is not null
    group by outcome
{% endmacro %}
