{# An AUC that cannot be computed fails too, unless it is that of a group too young to have one. #}
{% test min_auc(model, column_name, target, at_least, weight=none, group_by=none, higher_is="bad", event=1, non_event=0) %}
    with
        measured as (
            {{ oddsmith.performance(model, target, oddsmith._tested_column(column_name), none, weight, group_by, higher_is, event, non_event) }}
        )

    select {% for column in oddsmith._identifiers(group_by) %} {{ column }}, {% endfor %} auc
    from measured
    where
        auc < {{ oddsmith._bounded(at_least | float(-1), "least AUC", 1) }}
        {{ oddsmith._nothing_measured("measured", "auc", group_by) }}
{% endtest %}
