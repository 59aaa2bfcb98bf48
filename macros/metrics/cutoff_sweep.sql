{% macro cutoff_sweep(relation, target, prediction, weight=none, group_by=none, higher_is="bad", event=1, non_event=0, points=none, fn_cost=1, fp_cost=1) %}
    {% set by = oddsmith._grouping(group_by) %}
    {% set known = oddsmith._known_predictions(relation, target, prediction, weight, group_by, higher_is, event, non_event) %}
    select {{ by.output }} cutoff, tn, fp, fn, tp, {{ oddsmith._confusion_rates(fn_cost, fp_cost) }}
    from {{ oddsmith._cutoff_counts(known, by, weight, higher_is, points) }} as counts
    order by {{ by.order_prefix }} counts.risk desc
{% endmacro %}
