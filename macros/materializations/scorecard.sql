{#
    Hands the model's SQL and its `meta` to the Python fit, on dbt's own connection. The fit
    writes its tables in a transaction of its own, so a failure leaves the last model as it was.
#}
{% materialization scorecard, adapter = "duckdb" %}
    {% set card = this.incorporate(type="table") %}
    {% set request = oddsmith._scorecard_request(compiled_code) %}

    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}
    {% do oddsmith._commit() %}

    {% call statement("main", language="python") %}
        {{ oddsmith._python_job("oddsmith.dbt.scorecard", request) }}
    {% endcall %}
    {% do oddsmith._report_job(fit=request) %}
    {% if config.get("contract").enforced %}
        {% do get_assert_columns_equivalent(oddsmith._select_all(card.render())) %}
    {% endif %}

    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% do persist_docs(card, model) %}
    {% do oddsmith._commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({"relations": [card]}) }}
{% endmaterialization %}
