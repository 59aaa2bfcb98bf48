{# What the German models share: numbers as they are, categories as dummies, the published split. #}
{% macro german_spec(keys) %}
    {{ return(dict({"target": "bad", "id": "loan_id", "split": "split", "features": german_features("linear")}, **keys)) }}
{% endmacro %}
