{#
    One sort gives every pair count. A running sum includes a row's ties, so over the bads it
    counts the pairs that are concordant or tied, and over the goods those discordant or tied.
    Rows without a prediction weigh nothing there, but stay so that their group does.
#}
{% macro performance(relation, target, prediction, cutoff=0.5, weight=none, group_by=none, higher_is="bad", event=1, non_event=0, fn_cost=1, fp_cost=1, score=none) %}
    {% set by = oddsmith._grouping(group_by) %}
    with
        predictions as (
            {{ oddsmith._predictions(relation, target, prediction, weight, group_by, higher_is, event, non_event, score) }}
        ),

        known as (
            select
                {{ by.prefix }} risk,
                case when risk is null then 0 else bads end as bads,
                case when risk is null then 0 else goods end as goods
            from predictions
        ),

        totals as (
            select
                {{ by.prefix }}
                {{ oddsmith._as_number("sum(case when risk is not null then bads end)") }}
                as all_bads,
                {{ oddsmith._as_number("sum(case when risk is not null then goods end)") }}
                as all_goods,
                sum(unknown_outcomes) as unknown_outcomes,
                sum(case when risk is null then bads + goods end) as unscored,
                {{ oddsmith._confusion_counts(cutoff, "good", weight, "score_risk") if score else oddsmith._confusion_counts(cutoff, higher_is, weight) }}
            from predictions {{ by.group }}
        ),

        ranked as (
            select
                {% for key in by.names %} running.{{ key }}, {% endfor %}
                sum(bads * goods_so_far - goods * bads_so_far) as concordant_lead,
                max(abs(bads_so_far * all_goods - goods_so_far * all_bads)) as widest_gap
            from ({{ oddsmith._running_totals("known", by, merged=true) }}) as running
            inner join
                totals on {{ oddsmith._same_groups("running", "totals", by) }}
                {{ "group by running." ~ by.names | join(", running.") if by.names }}
        ),

        joined as (
            select totals.*, concordant_lead, widest_gap
            from totals
            inner join ranked on {{ oddsmith._same_groups("totals", "ranked", by) }}
        )

    select
        {{ by.output }}
        {{ oddsmith._as_count("all_bads + all_goods", weight) }}
        as {{ oddsmith.identifier("rows") }},
        {{ oddsmith._as_count("all_bads", weight) }} as events,
        (1 + {{ oddsmith._ratio("concordant_lead", "all_bads * all_goods") }}) / 2 as auc,
        {{ oddsmith._ratio("concordant_lead", "all_bads * all_goods") }} as gini,
        {{ oddsmith._ratio("widest_gap", "all_bads * all_goods") }} as ks,
        {{ oddsmith._as_number("null") if cutoff is none else oddsmith._number(cutoff) }} as cutoff,
        tn,
        fp,
        fn,
        tp,
        {{ oddsmith._confusion_rates(fn_cost, fp_cost) }},
        {{ oddsmith._as_count("unknown_outcomes", weight) }} as unknown_outcomes,
        {{ oddsmith._as_count("unscored", weight) }} as unscored
    from joined {{ by.order }}
{% endmacro %}
