{#
    For each feature, the rows that are missing where no training row was, and so score as the
    average. Only a linear term looks for NaN and infinities: NULL can be counted without a scan.
#}
{% macro unfilled_counts(relation, card) %}
    select {{ oddsmith.as_text("null") }} as feature, cast(0 as bigint) as unfilled
    where false
    {% for feature, rows in oddsmith.read_model(card).features.items() %}
        {% for row in rows if row.rule.when | length == 1 and row.rule.when[0].get("missing") and row.get("rows") == 0 %}
                {% set input = row.rule.when[0] %}
            union all
            select {{ oddsmith._text(feature) }}, count(*)
            from {{ oddsmith._unaliased(relation) }} as source
            where
                {{ oddsmith._input_value(input) if input.get("sql") or input.get("finite") else oddsmith.identifier(input.column) }}
                is null
        {% endfor %}
    {% endfor %}
{% endmacro %}
