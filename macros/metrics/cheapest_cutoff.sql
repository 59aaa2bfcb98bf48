{# Costs that differ only by rounding count as equal, and the cutoff that flags fewest wins. #}
{% macro cheapest_cutoff(relation, target, prediction, weight=none, group_by=none, higher_is="bad", event=1, non_event=0, fn_cost=1, fp_cost=1) %}
    {% set by = oddsmith._grouping(group_by) %}
    {% set known = oddsmith._known_predictions(relation, target, prediction, weight, group_by, higher_is, event, non_event) %}
    {% set cost = oddsmith._mean_cost(fn_cost, fp_cost) %}
    with
        sweep as (
            select * from {{ oddsmith._cutoff_counts(known, by, weight, higher_is) }} as counts
        ),

        cheapest as (
            select
                sweep.*, row_number() over ({{ by.partition }} order by risk desc, fp + tp) as place
            from sweep {{ oddsmith._join_groups("sweep", by, {"least_cost": "min(" ~ cost ~ ")"}) }}
            where {{ cost }} <= least_cost * (1 + 1e-12)
        )

    select {{ by.output }} cutoff, tn, fp, fn, tp, {{ oddsmith._confusion_rates(fn_cost, fp_cost) }}
    from cheapest
    where place = 1 {{ by.order }}
{% endmacro %}
