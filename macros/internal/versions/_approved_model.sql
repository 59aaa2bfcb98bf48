{#
    What `read_model` gives for an approved card, with no query. The model gains `tables`: the rows
    of each side table, by suffix.
#}
{% macro _approved_model(card, version) %}
    {% set name = card.identifier %}
    {% if local_md5(card.document.strip().splitlines() | map("trim") | join("\n")) != card.checksum %}
        {{ exceptions.raise_compiler_error(
            "The approved card " ~ name ~ "() has been edited by hand. Undo the edit. Or, to keep it, check it with `oddsmith import macros/"
            ~ name ~ ".sql` and write the macro again with `oddsmith export --format dbt --out macros/" ~ name ~ ".sql`."
        ) }}
    {% endif %}
    {% set document = fromjson(card.document) %}
    {% do oddsmith._check_format(name, document.format_version) %}
    {% if version is not none and version | int != document.version %}
        {{ exceptions.raise_compiler_error(
            "The approved card " ~ name ~ "() holds version " ~ document.version ~ " alone. For version " ~ version ~ ", pass the model's ref()."
        ) }}
    {% endif %}
    {% for term in document.get("terms", []) %}
        {% if target.type not in term %}
            {{ exceptions.raise_compiler_error(
                "The approved card " ~ name ~ "() computes " ~ term.sql ~ ", which could give another value on " ~ target.type
                ~ ". Compute it in a staging model, and fit the card on that column."
            ) }}
        {% endif %}
        {% for row in document.card %}
            {% for input in oddsmith._rule_inputs(row.rule) if input.get("sql") == term.sql %}
                {% do input.update(translated=term[target.type]) %}
            {% endfor %}
        {% endfor %}
    {% endfor %}

    {% set fit = dict(document.tables.fit.rows[0], version=document.version, spec=tojson(document.spec)) %}
    {% set tables = {"fit": [fit], "versions": [dict(fit, is_current=true, origin="approved")]} %}
    {% for suffix, table in document.tables.items() if suffix != "fit" %}
        {% do tables.update({suffix: table.get("rows", document.card)}) %}
    {% endfor %}
    {% set relation = {"database": none, "schema": none, "identifier": name} %}
    {{ return(dict(oddsmith._model_of(relation, fit, document.card), tables=tables)) }}
{% endmacro %}
