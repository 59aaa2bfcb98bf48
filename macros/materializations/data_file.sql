{#
    Reads the file at `meta.path` into a table, with the reader of the command line. `meta.read`
    holds its options, and `meta.card` names a model, or is an approved card, whose inputs are to be
    read as it stores them.
#}
{% materialization data_file, adapter = "duckdb" %}
    {% set table = this.incorporate(type="table") %}
    {% set meta = config.get("meta") or {} %}
    {% set settings = meta.get("oddsmith", meta) %}
    {% if modules.re.sub("(?s)--[^\n]*|/[*].*?[*]/", "", compiled_code) | trim %}
        {{ exceptions.raise_compiler_error(
            "A data_file model holds no SQL of its own. Move it to a model that selects from this one."
        ) }}
    {% endif %}
    {% set card = ref(settings.card) if settings.get("card") is string else none %}
    {% set existing = load_cached_relation(this) %}
    {% set request = {
        "table": [table.identifier, table.schema, table.database],
        "settings": dict(settings),
        "card": card and [card.identifier, card.schema, card.database],
        "is_view": existing is not none and existing.is_view,
        "empty": flags.EMPTY | default(false),
    } %}

    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}
    {% do oddsmith._commit() %}
    {% call statement("main", language="python") %}
        {{ oddsmith._python_job("oddsmith.dbt.data_file", request, "oddsmith.sources.dbt_file") }}
    {% endcall %}
    {% do oddsmith._report_job() %}
    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% do persist_docs(table, model) %}
    {% do oddsmith._commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({"relations": [table]}) }}
{% endmaterialization %}
