{% test max_grade_share(model, column_name, scale=none, at_most=0.3, weight=none, group_by=none, card=none) %}
    {% set column = oddsmith._tested_column(column_name) %}
    {% set measured = oddsmith.grade_concentration(model, column, scale, weight, group_by, card, column) %}
    {{ oddsmith._breaches(measured, "largest_share", at_most, oddsmith._as_list(group_by) + ["largest_grade"]) }}
{% endtest %}
