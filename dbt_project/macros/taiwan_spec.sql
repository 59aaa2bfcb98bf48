{# The reference model on the raw columns, with one interaction. #}
{% macro taiwan_spec(event_weight) %}
    {{ return({
        "target": "bad",
        "id": "ID",
        "event_weight": event_weight,
        "features": {
            "LIMIT_BAL": "linear",
            "AGE": "linear",
            "SEX": "dummies",
            "MARRIAGE": "dummies",
            "PAY_0": "linear",
            "BILL_AMT1": "linear",
            "PAY_AMT1": "linear",
        },
        "interactions": [["LIMIT_BAL", "PAY_0"]],
    }) }}
{% endmacro %}
