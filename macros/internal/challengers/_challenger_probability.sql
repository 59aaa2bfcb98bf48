{% macro _challenger_probability(model) %}
    {% set fit, inputs = model.fit, [] %}
    {% for row in model.features.values() | sum(start=[]) if row.input is not none %}
        {% do inputs.append({"rule": row.rule, "sql": oddsmith._encoded_input(row.rule)}) %}
    {% endfor %}
    {% set values = inputs | map(attribute="sql") | list %}
    {# An export names this table itself, as the engine that holds it spells names. #}
    {% set suffix = {"knn": "neighbours", "network": "weights"}.get(fit.method, "nodes") %}
    {% set table = model.get(suffix) or oddsmith._table_name(model.relation, suffix) %}
    {% if fit.method == "knn" %}
        {{ return(oddsmith._neighbour_vote(table, values, fit.k | int, fit.event_weight)) }}
    {% elif fit.method == "network" %}
        {% set output = oddsmith._network_output(table, values, fit.activation) %}
        {{ return(oddsmith._logistic(output)) }}
    {% endif %}
    {% set total = oddsmith._tree_sum(table, inputs, fit.leaves) %}
    {% if fit.method == "boosting" %}
        {{ return(oddsmith._logistic("(" ~ oddsmith._number(fit.base_log_odds) ~ " + " ~ total ~ ")")) }}
    {% endif %}
    {{ return("(" ~ total ~ " / " ~ fit.trees | int ~ ")") }}
{% endmacro %}
