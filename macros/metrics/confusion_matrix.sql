{% macro confusion_matrix(relation, target, prediction, cutoff=0.5, weight=none, group_by=none, higher_is="bad", event=1, non_event=0, fn_cost=1, fp_cost=1) %}
    {% set by = oddsmith.grouping(group_by) %}
    select {{ by.output }} tn, fp, fn, tp, {{ oddsmith.confusion_rates(fn_cost, fp_cost) }}
    from
        (
            select {{ by.prefix }} {{ oddsmith.confusion_counts(cutoff, higher_is, weight) }}
            from
                (
                    {{ oddsmith.predictions(relation, target, prediction, weight, group_by, higher_is, event, non_event) }}
                ) as predictions
                {{ by.group }}
        ) as counts
        {{ by.order }}
{% endmacro %}
