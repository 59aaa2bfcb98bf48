{#
    The reason columns for a model that is not fitted, as under `dbt run --empty`. They must be
    those of the real run, because an incremental model keeps the columns that it starts with.
#}
{% macro _blank_reasons(card, count, codes) %}
    {% if codes is none and count and execute and card is not none and oddsmith._table_exists(card, "fit") %}
        {% set fits = oddsmith._fetch(oddsmith._select_all(oddsmith._table_name(card, "fit"))) %}
        {% set codes = fromjson(fits[0].get("spec") or "{}").get("reasons", {}).get("codes") if fits else none %}
    {% endif %}
    {% set columns = [] %}
    {% for place in range(1, count + 1) %}
        {% for suffix in (["", "_code", "_text"] if codes else [""]) %}
            {% do columns.append(oddsmith.as_text("null") ~ " as reason_" ~ place ~ suffix) %}
        {% endfor %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}
