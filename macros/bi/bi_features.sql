{% macro bi_features(cards) %}
    {% set text = oddsmith.type_name("text") %}
    {{ oddsmith.model_rows(cards, "features", {"feature": text, "kept": "boolean", "reason": text, "iv": oddsmith.type_name("number")}) }}
{% endmacro %}
