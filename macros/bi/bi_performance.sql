{% macro bi_performance(cards, scores) %}
    {% set columns = {"sample": "text", "rows": "number", "events": "number", "auc": "number", "gini": "number", "ks": "number"} %}
    {{ oddsmith._model_rows(cards, "metrics", columns) }}
    union all
    select model, model_version, 'scored', {{ oddsmith.identifier("rows") }}, events, auc, gini, ks
    from
        (
            {{ oddsmith.performance(oddsmith._unseen_outcomes(scores), "outcome", "probability", none, "weight", ["model", "model_version"]) }}
        ) as measured
    where {{ oddsmith.identifier("rows") }} > 0
{% endmacro %}
