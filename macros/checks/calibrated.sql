{# The level is shared among the grades and groups (Bonferroni), so a sound model fails that rarely. #}
{% test calibrated(model, column_name, target, scale=none, level=0.01, two_sided=true, weight=none, group_by=none, event=1, non_event=0, sampling=none) %}
    {% set measured = oddsmith.calibration_tests(model, target, oddsmith._tested_column(column_name), scale, weight, group_by, event, non_event, sampling=sampling) %}
    {% set keys = oddsmith._as_list(group_by) + (["grade"] if scale is not none else []) + ["predicted_rate", "bad_rate"] %}
    {% set p = "2 * least(jeffreys_p, 1 - jeffreys_p)" if two_sided else "jeffreys_p" %}
    {% set is_rejected = p ~ " * (select count(jeffreys_p) from measured) < " ~ oddsmith._bounded(level | float(-1), "level", 1) %}
    {{ oddsmith._failing_rows(measured, keys, "jeffreys_p", "jeffreys_p is not null and " ~ is_rejected) }}
{% endtest %}
