{% test homogeneous_grades(model, column_name, target, segment, scale=none, level=0.01, weight=none, group_by=none, event=1, non_event=0, card=none, sampling=none) %}
    {% set column = oddsmith._tested_column(column_name) %}
    {% set measured = oddsmith.grade_homogeneity(model, target, segment, column, scale, weight, group_by, event, non_event, card, column, sampling) %}
    {{ oddsmith._rejections(measured, oddsmith._as_list(group_by) + ["grade", segment, "bad_rate", "other_bad_rate"], level) }}
{% endtest %}
