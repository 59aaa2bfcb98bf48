{# DeLong, DeLong and Clarke-Pearson (1988): the variance of each class's placements. #}
{% macro auc_interval(relation, target, prediction, weight=none, group_by=none, higher_is="bad", event=1, non_event=0, confidence=0.95, sampling=none) %}
    {% set by = oddsmith._grouping(group_by) %}
    {% set known = oddsmith._known_predictions(relation, target, prediction, weight, group_by, higher_is, event, non_event) %}
    {% set z = oddsmith._critical_value(confidence) %}
    with
        sums as (
            select
                {{ by.prefix }} {{ oddsmith._as_number("sum(bads)") }} as m,
                {{ oddsmith._as_number("sum(goods)") }} as n,
                sum(bads * goods_below) as wins,
                sum(goods * bads_below) as losses,
                sum(bads * goods_below * goods_below) as wins_squared,
                sum(goods * bads_below * bads_below) as losses_squared
            from ({{ oddsmith._placements(known, by, merged=true) }}) as placed {{ by.group }}
        ),

        estimates as (
            select
                {{ by.prefix }} {{ oddsmith._ratio("wins", "m * n") }} as auc,
                {{ oddsmith._placement_std_error(sampling) }} as std_error
            from sums
        )

    select
        {{ by.output }} auc,
        std_error as auc_std_error,
        case
            when auc - {{ z }} * std_error < 0 then 0 else auc - {{ z }} * std_error
        end as auc_lower,
        case
            when auc + {{ z }} * std_error > 1 then 1 else auc + {{ z }} * std_error
        end as auc_upper,
        {{ oddsmith._number(confidence) }} as confidence
    from estimates {{ by.order }}
{% endmacro %}
