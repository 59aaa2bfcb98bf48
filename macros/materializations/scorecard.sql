{#
    Hands the model's SQL and its `meta` to the Python fit, on dbt's own connection. The fit
    writes its tables in a transaction of its own, so a failure leaves the last model as it was.
#}
{% materialization scorecard, adapter = "duckdb" %}
    {% set card = this.incorporate(type="table") %}
    {% set request = oddsmith.scorecard_request(compiled_code) %}

    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}
    {% do oddsmith.commit() %}

    {% call statement("main", language="python") %}
        {{ oddsmith.python_job("oddsmith.building.dbt_fit", request) }}
    {% endcall %}
    {% do oddsmith.report_job() %}

    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% do persist_docs(card, model) %}
    {% do oddsmith.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({"relations": [card]}) }}
{% endmaterialization %}
