{# The level is shared among the grades and groups (Bonferroni), so a sound model fails that rarely. #}
{% test calibrated(model, column_name, target, scale=none, level=0.01, two_sided=true, weight=none, group_by=none, event=1, non_event=0, sampling=none) %}
    {% set groups = ([group_by] if group_by is string else (group_by or []) | list) + (["grade"] if scale is not none else []) %}
    {% set p = "2 * least(jeffreys_p, 1 - jeffreys_p)" if two_sided else "jeffreys_p" %}
    with
        measured as (
            {{ oddsmith.calibration_tests(model, target, oddsmith._tested_column(column_name), scale, weight, group_by, event, non_event, sampling=sampling) }}
        )

    select
        {% for column in oddsmith._identifiers(groups) %} {{ column }}, {% endfor %} predicted_rate,
        bad_rate,
        jeffreys_p
    from measured
    where
        jeffreys_p is not null
        and {{ p }} * (select count(jeffreys_p) from measured)
        < {{ oddsmith._bounded(level | float(-1), "level", 1) }}
        {{ oddsmith._nothing_measured("measured", "jeffreys_p", groups + ["predicted_rate", "bad_rate"]) }}
{% endtest %}
