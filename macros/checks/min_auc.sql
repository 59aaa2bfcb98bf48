{# An AUC that cannot be computed fails too, unless it is that of a group too young to have one. #}
{% test min_auc(model, column_name, target, at_least, weight=none, group_by=none, higher_is="bad", event=1, non_event=0) %}
    {% set measured = oddsmith.performance(model, target, oddsmith._tested_column(column_name), none, weight, group_by, higher_is, event, non_event) %}
    {{ oddsmith._breaches(measured, "auc", at_least, group_by) }}
{% endtest %}
