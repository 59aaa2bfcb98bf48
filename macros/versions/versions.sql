{% macro versions(card) %}
    {% if card.document is undefined %}
        {{ return(oddsmith._table_name((execute and oddsmith._cloned_from(card)) or card, "versions")) }}
    {% endif %}
    {% set columns = {
        "version": "integer", "is_current": "boolean", "origin": "text", "method": "text",
        "rows": "number", "events": "number", "auc": "number", "test_auc": "number",
    } %}
    {{ return(oddsmith._side_table(oddsmith.read_model(card), "versions", columns) if execute else "") }}
{% endmacro %}
