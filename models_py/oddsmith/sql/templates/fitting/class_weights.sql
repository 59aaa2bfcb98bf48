{# For goods and then bads: their weights' total, how many differ, and how many are not whole. #}
{% macro class_weights(relation, outcome, weight) %}
    select
        count(*) as row_count,
        sum(weight) as total,
        sum(weight * weight) as squares,
        max(weight) as heaviest,
        count(distinct weight) as different,
        sum(case when weight = floor(weight) then 0 else 1 end) as fractions
    from
        {{ oddsmith._select_terms(relation, {"outcome": outcome, "weight": oddsmith._row_weight(weight)}) }}
        as weighed
    group by outcome
    order by outcome
{% endmacro %}
