{# Neighbours with no bads at all have no p-value, and are not shown to differ either. #}
{% test distinct_grades(model, column_name, target, scale=none, level=0.05, weight=none, group_by=none, event=1, non_event=0, card=none, sampling=none) %}
    {% set column = oddsmith._tested_column(column_name) %}
    {% set measured = oddsmith.grade_heterogeneity(model, target, column, scale, weight, group_by, event, non_event, card, column, sampling) %}
    {% set keys = oddsmith._as_list(group_by) + ["grade", "bad_rate", "previous_bad_rate"] %}
    {% set is_alike = "coalesce(p_value, 1) >= " ~ oddsmith._bounded(level | float(-1), "level", 1) %}
    {{ oddsmith._failing_rows(measured, keys, "p_value", "previous_grade is not null and " ~ is_alike, needed="previous_grade") }}
{% endtest %}
