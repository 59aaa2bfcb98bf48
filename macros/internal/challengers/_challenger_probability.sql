{% macro _challenger_probability(model) %}
    {% set fit, inputs = model.fit, oddsmith._model_inputs(model) %}
    {% set values = inputs | map(attribute="sql") | list %}
    {% if fit.method == "knn" %}
        {% set neighbours = model.get("neighbours") or oddsmith._table_name(model.relation, "neighbours") %}
        {{ return(oddsmith._neighbour_vote(neighbours, values, fit.k | int, fit.event_weight)) }}
    {% elif fit.method == "network" %}
        {% set output = oddsmith._network_output(oddsmith._table_name(model.relation, "weights"), values, fit.activation) %}
        {{ return(oddsmith._logistic(output)) }}
    {% endif %}
    {% set total = oddsmith._tree_sum(oddsmith._table_name(model.relation, "nodes"), inputs, fit.leaves) %}
    {% if fit.method == "boosting" %}
        {{ return(oddsmith._logistic("(" ~ oddsmith._number(fit.base_log_odds) ~ " + " ~ total ~ ")")) }}
    {% endif %}
    {{ return("(" ~ total ~ " / " ~ fit.trees | int ~ ")") }}
{% endmacro %}
