{% macro challenger_probability(model) %}
    {% set fit, inputs = model.fit, oddsmith.model_inputs(model) %}
    {% set values = inputs | map(attribute="sql") | list %}
    {% if fit.method == "knn" %}
        {{ return(oddsmith.neighbour_vote(oddsmith.table_name(model.relation, "neighbours"), values, fit.k | int, fit.event_weight)) }}
    {% elif fit.method == "network" %}
        {% set output = oddsmith.network_output(oddsmith.table_name(model.relation, "weights"), values, fit.activation) %}
        {{ return(oddsmith.logistic(output)) }}
    {% endif %}
    {% set total = oddsmith.tree_sum(oddsmith.table_name(model.relation, "nodes"), inputs, fit.leaves) %}
    {% if fit.method == "boosting" %}
        {{ return(oddsmith.logistic("(" ~ oddsmith.number(fit.base_log_odds) ~ " + " ~ total ~ ")")) }}
    {% endif %}
    {{ return("(" ~ total ~ " / " ~ fit.trees | int ~ ")") }}
{% endmacro %}
