{% test no_auc_loss(model, column_name, target, card=none, development_auc=none, level=0.01, weight=none, group_by=none, higher_is="bad", event=1, non_event=0, sampling=none) %}
    {% set measured = oddsmith.auc_change(model, target, oddsmith._tested_column(column_name), card, development_auc, weight, group_by, higher_is, event, non_event, sampling) %}
    {{ oddsmith._rejections(measured, oddsmith._as_list(group_by) + ["auc", "development_auc"], level) }}
{% endtest %}
