{# Counting each side of the cutoff first is about twice as fast as four conditional sums. #}
{% macro confusion_matrix(relation, target, prediction, cutoff=0.5, weight=none, group_by=none, higher_is="bad", event=1, non_event=0, fn_cost=1, fp_cost=1) %}
    {% set by = oddsmith._grouping(group_by) %}
    with
        sides as (
            select
                {{ by.prefix }} max(risk) as greatest_risk, sum(bads) as bads, sum(goods) as goods
            from
                (
                    {{ oddsmith._predictions(relation, target, prediction, weight, group_by, higher_is, event, non_event) }}
                ) as predictions
            group by {{ by.prefix }} {{ oddsmith._flagged(cutoff or 0, higher_is) }}
        ),

        counts as (
            select {{ by.prefix }} {{ oddsmith._confusion_counts(cutoff, higher_is, weight) }}
            from (select sides.*, greatest_risk as risk from sides) as sides {{ by.group }}
        )

    select {{ by.output }} tn, fp, fn, tp, {{ oddsmith._confusion_rates(fn_cost, fp_cost) }}
    from counts {{ by.order }}
{% endmacro %}
