{% macro roc_curve(relation, target, prediction, weight=none, group_by=none, higher_is="bad", event=1, non_event=0) %}
    {% set by = oddsmith.grouping(group_by) %}
    with
        by_risk as (
            select {{ by.prefix }} risk, sum(bads) as bads, sum(goods) as goods
            from
                (
                    {{ oddsmith.predictions(relation, target, prediction, weight, group_by, higher_is, event, non_event) }}
                ) as predictions
            where risk is not null and bads + goods > 0
            group by {{ by.prefix }} risk
        ),

        points as (
            select
                {{ by.prefix }} risk,
                sum(bads) over (
                    {{ by.partition }}
                    order by risk desc
                    rows between unbounded preceding and 1 preceding
                ) as tp,
                sum(goods) over (
                    {{ by.partition }}
                    order by risk desc
                    rows between unbounded preceding and 1 preceding
                ) as fp,
                sum(bads) over ({{ by.partition }}) as all_bads,
                sum(goods) over ({{ by.partition }}) as all_goods
            from by_risk
            union all
            select
                {{ by.prefix }} {{ oddsmith.number("-inf") }},
                sum(bads),
                sum(goods),
                sum(bads),
                sum(goods)
            from by_risk {{ by.group }}
            having count(*) > 0
        )

    select
        {{ by.output }} {{ "-" if higher_is == "good" else "" }} risk as cutoff,
        {{ oddsmith.as_count("fp", weight) }} as fp,
        {{ oddsmith.as_count("tp", weight) }} as tp,
        {{ oddsmith.ratio("coalesce(fp, 0)", "all_goods") }} as false_positive_rate,
        {{ oddsmith.ratio("coalesce(tp, 0)", "all_bads") }} as true_positive_rate
    from points
    order by {{ by.prefix }} risk desc
{% endmacro %}
