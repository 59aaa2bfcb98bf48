{#
    The effects by which a row's log-odds on one of `watched_inputs` show that its value was never
    seen, which is far cheaper than finding the bin again. None unless they tell it exactly.
#}
{% macro _unseen_effects(watched, rows) %}
    {% if rows[0].rule.when | length != 1 or rows[0].rule.get("times") %}
        {{ return(none) }}
    {% endif %}
    {% set effects = {true: [], false: []} %}
    {% for row in rows %}
        {% set bin, effect = row.rule.when[0], row.effect | float(0) %}
        {% if bin.get("ranges") or bin.get("levels") %}
            {% do effects[watched.counts_unseen and watched.counted_bins != [] and not row.rows].append(effect) %}
        {% endif %}
        {% do effects[watched.counts_missing].append(effect) if bin.get("missing") %}
        {% do effects[watched.counts_unseen].append(effect) if bin.get("unseen") %}
    {% endfor %}
    {{ return(none if effects[true] | select("in", effects[false]) | list else effects[true] | unique | list) }}
{% endmacro %}
