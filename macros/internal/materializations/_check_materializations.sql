{#
    dbt runs a materialization only when it builds the model. As a hook, this refuses ours before
    anything is built, and in `dbt compile`.
#}
{% macro _check_materializations() %}
    {% for id in (selected_resources if execute else []) if id in graph.nodes %}
        {% if graph.nodes[id].config.materialized == "scorecard" %}
            {% do oddsmith._check_scorecard_engine(graph.nodes[id].name) %}
        {% endif %}
    {% endfor %}
    {{ return("") }}
{% endmacro %}
