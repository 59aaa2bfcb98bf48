{% macro bi_score_distribution(scores) %}
    select
        model,
        model_version,
        score,
        sum(weight) as {{ oddsmith.identifier("rows") }},
        sum(case when outcome = 0 then weight else 0 end) as goods,
        sum(case when outcome = 1 then weight else 0 end) as bads
    from {{ scores }} as scores
    group by model, model_version, score
{% endmacro %}
