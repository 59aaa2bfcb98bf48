{#
    `predictions` as a relation for decisions, which concern every applicant: the groups, `risk`,
    `bads`, `goods`, `members` (the weight, with or without an outcome) and the `carried` columns
    (name: SQL). Without a target, no row has an outcome. A row that is `knocked_out` has no risk,
    so that no cutoff approves it.
#}
{% macro _applications(relation, target, prediction, weight, group_by, higher_is, event, non_event, carried={}, knocked_out="false") %}
    {% set by = oddsmith._grouping(group_by) %}
    {% set terms = dict(by.terms, **carried) %}
    {% set passed = terms | list %}
    {% do terms.update({
        "outcome": "cast(null as integer)" if target is none else oddsmith.outcome(target, event, non_event),
        "prediction": "case when " ~ knocked_out ~ " then null else " ~ oddsmith.identifier(prediction) ~ " end",
        "weight": oddsmith._row_weight(weight),
    }) %}
    {% set labelled = oddsmith._select_terms(relation, terms) %}
    (
        select
            {% for name in passed %} group_{{ loop.index }} as {{ name }}, {% endfor %}
            risk,
            bads,
            goods,
            bads + goods + unknown_outcomes as members
        from
            (
                {{ oddsmith._predictions(labelled, "outcome", "prediction", none if weight is none else "weight", passed, higher_is, 1, 0) }}
            ) as predictions
    )
{% endmacro %}
