{#
    Stores the persistent DuckDB macros of each model that this one refs. The table that it builds
    lists them. Its comment is part of their check for a stale card, so docs are not persisted.
#}
{% materialization sql_macros, adapter = "duckdb" %}
    {% set listing = this.incorporate(type="table") %}
    {% set cards = [] %}
    {% for named in model.refs %}
        {% set card = ref(*([named.package] if named.get("package") else []) + [named.name], v=named.get("version")) %}
        {% do cards.append([card.identifier, card.schema, card.database]) %}
    {% endfor %}
    {% set request = {
        "listing": [listing.identifier, listing.schema, listing.database],
        "cards": [] if flags.EMPTY else cards,
    } %}

    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}
    {% do oddsmith._commit() %}
    {% call statement("main", language="python") %}
        {{ oddsmith._python_job("oddsmith.dbt.sql_macros", request, "oddsmith.publishing.dbt_macros") }}
    {% endcall %}
    {% do oddsmith._report_job() %}
    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% do oddsmith._commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({"relations": [listing]}) }}
{% endmaterialization %}
