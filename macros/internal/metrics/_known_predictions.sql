{#
    `predictions` as a relation of the groups, `risk`, `bads` and `goods`, where a row without a
    prediction weighs nothing. Such rows stay, so that their group still gets its row of NULLs.
#}
{% macro _known_predictions(relation, target, prediction, weight, group_by, higher_is, event, non_event) %}
    (
        select
            {{ oddsmith._grouping(group_by).prefix }} risk,
            case when risk is null then 0 else bads end as bads,
            case when risk is null then 0 else goods end as goods
        from
            (
                {{ oddsmith._predictions(relation, target, prediction, weight, group_by, higher_is, event, non_event) }}
            ) as predictions
    )
{% endmacro %}
