{% test max_csi(model, card, at_most=0.25, baseline=none, weight=none, group_by=none, baseline_weight=none) %}
    with
        measured as (
            {{ oddsmith.monitor_features(model, card, group_by, baseline, weight, baseline_weight) }}
        )

    select
        {% for column in oddsmith._identifiers(group_by) %} {{ column }}, {% endfor %} feature, csi
    from measured
    where
        csi > {{ oddsmith._number(at_most) }}
        {{ oddsmith._nothing_measured("measured", "csi", group_by, 1) }}
{% endtest %}
