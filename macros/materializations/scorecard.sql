{#
    Hands the model's SQL and its `meta` to the Python fit, on dbt's own connection. The fit
    writes its tables in a transaction of its own, so a failure leaves the last model as it was.
#}
{% materialization scorecard, adapter = "duckdb" %}
    {% set card = this.incorporate(type="table") %}
    {% set existing = load_cached_relation(this) %}
    {% set meta = config.get("meta") or {} %}
    {% set spec = dict(meta.get("oddsmith", meta)) %}
    {% if spec.get("bins") is string %}
        {% do spec.update({"bins": oddsmith.select_all(ref(spec.bins).render()) | trim}) %}
    {% endif %}
    {% set request = {
        "card": [card.identifier, card.schema, card.database],
        "sql": compiled_code,
        "spec": spec,
        "replaces": existing.type.value if existing else none,
        "full_refresh": should_full_refresh(),
        "empty": flags.EMPTY | default(false),
    } %}

    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}
    {% do oddsmith.commit() %}

    {% call statement("main", language="python") %}
        {{ oddsmith.python_job("oddsmith.fitting.dbt_fit", request) }}
    {% endcall %}
    {% do oddsmith.report_job() %}

    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% do persist_docs(card, model) %}
    {% do oddsmith.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({"relations": [card]}) }}
{% endmaterialization %}
