{% macro bi_features(cards) %}
    {{ oddsmith._model_rows(cards, "features", {"feature": "text", "kept": "boolean", "reason": "text", "iv": "number", "segment": "text"}) }}
{% endmacro %}
