{% macro bi_models(cards) %}
    {% set rows = oddsmith.identifier("rows") %}
    {% set columns = {
        "version": "integer", "is_current": "boolean", "created_at": "timestamp", "origin": "text", "method": "text",
        "rows": "number", "events": "number", "auc": "number", "test_auc": "number",
    } %}
    select
        model,
        version as model_version,
        is_current,
        created_at,
        origin,
        method,
        {{ rows }},
        events,
        {{ oddsmith._ratio("events", rows) }} as bad_rate,
        auc as train_auc,
        test_auc
    from ({{ oddsmith._model_rows(cards, "versions", columns) }}) as history
{% endmacro %}
