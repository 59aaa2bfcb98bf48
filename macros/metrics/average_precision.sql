{# Risk is negated so that the running sums are the rows flagged down to this one. #}
{% macro average_precision(relation, target, prediction, weight=none, group_by=none, higher_is="bad", event=1, non_event=0) %}
    {% set by = oddsmith._grouping(group_by) %}
    {% set known = oddsmith._known_predictions(relation, target, prediction, weight, group_by, higher_is, event, non_event) %}
    {% set riskiest_first = "(select " ~ by.prefix ~ " -risk as risk, bads, goods from " ~ known ~ " as known)" %}
    select
        {{ by.output }}
        {{ oddsmith._ratio("sum(bads * bads_so_far / nullif(bads_so_far + goods_so_far, 0))", "sum(bads)") }}
        as average_precision
    from
        (
            {{ oddsmith._running_totals(riskiest_first, by, merged=true) }}
        ) as running {{ by.group }} {{ by.order }}
{% endmacro %}
