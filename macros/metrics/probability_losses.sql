{% macro probability_losses(relation, target, prediction, weight=none, group_by=none, event=1, non_event=0) %}
    {% set by = oddsmith._grouping(group_by) %}
    {% set known = oddsmith._known_probabilities(relation, target, prediction, weight, group_by, event, non_event) %}
    select
        {{ by.output }}
        {{ oddsmith._ratio("sum(weight * (1 - chance) * (1 - chance))", "sum(weight)") }} as brier,
        case
            when min(case when weight > 0 then chance end) > 0
            then 0 - {{ oddsmith._ratio("sum(weight * ln(nullif(chance, 0)))", "sum(weight)") }}
        end as log_loss
    from
        (
            select
                {{ by.prefix }} bads + goods as weight,
                case when bads > 0 then risk else 1 - risk end as chance
            from {{ known }} as known
        ) as chances
        {{ by.group }}
        {{ by.order }}
{% endmacro %}
