{# A challenger's card has no points, so it adds no rows. #}
{% macro bi_card(cards) %}
    {{ oddsmith._model_rows(cards, "", {
        "position": "integer", "feature": "text", "bin": "text", "rows": "number", "events": "number",
        "bad_rate": "number", "woe": "number", "iv": "number", "points": "bigint", "points_per_unit": "number", "segment": "text",
    }) }}
{% endmacro %}
