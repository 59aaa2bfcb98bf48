{# A challenger's inputs in order, each as {rule, sql}. #}
{% macro _model_inputs(model) %}
    {% set inputs = [] %}
    {% for rows in model.features.values() %}
        {% for row in rows if row.input is not none %}
            {% do inputs.append({"rule": row.rule, "sql": oddsmith._encoded_input(row.rule)}) %}
        {% endfor %}
    {% endfor %}
    {{ return(inputs) }}
{% endmacro %}
