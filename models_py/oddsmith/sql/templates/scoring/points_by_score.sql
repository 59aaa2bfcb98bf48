{# For each score, less the base points: the rows, their weight, and each feature's weighted points. #}
{% macro points_by_score(relation, model, weight) %}
    {% set rows = oddsmith._with_columns(relation, {"oddsmith_weight": oddsmith._row_weight(weight)}) %}
    select
        score - base_points as points,
        count(*) as row_count,
        {{ oddsmith._as_number("sum(oddsmith_weight)") }} as weight
        {% for feature in (model.features | list)[1:] %}
            ,
            {{ oddsmith._as_number("sum(oddsmith_weight * " ~ oddsmith.identifier("points_" ~ feature) ~ ")") }}
            as sum_{{ loop.index }}
        {% endfor %}
    from
        (
            {{ oddsmith.scores(rows, model, keep=["oddsmith_weight"], points=true, unseen=false) }}
        ) as scored
    where oddsmith_weight > 0
    group by 1
    order by 1
{% endmacro %}
