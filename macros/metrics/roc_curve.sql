{% macro roc_curve(relation, target, prediction, weight=none, group_by=none, higher_is="bad", event=1, non_event=0, points=none) %}
    {% set by = oddsmith._grouping(group_by) %}
    {% set known = oddsmith._known_predictions(relation, target, prediction, weight, group_by, higher_is, event, non_event) %}
    select
        {{ by.output }} cutoff,
        fp,
        tp,
        {{ oddsmith._ratio("fp", "fp + tn") }} as false_positive_rate,
        {{ oddsmith._ratio("tp", "tp + fn") }} as true_positive_rate
    from {{ oddsmith._cutoff_counts(known, by, weight, higher_is, points) }} as counts
    order by {{ by.order_prefix }} counts.risk desc
{% endmacro %}
