{% test stable_migration(model, column_name, earlier, id, scale=none, level=0.01, defaulted=none, weight=none, group_by=none, card=none) %}
    {% set column = oddsmith._tested_column(column_name) %}
    {% set measured = oddsmith.grade_migration(earlier, model, id, column, scale, defaulted, weight, group_by, card, column) %}
    {{ oddsmith._rejections(measured, oddsmith._as_list(group_by) + ["from_grade", "to_grade", "share"], level) }}
{% endtest %}
