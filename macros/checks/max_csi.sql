{% test max_csi(model, card, at_most=none, baseline=none, weight=none, group_by=none, baseline_weight=none) %}
    {% set groups = oddsmith._as_list(group_by) %}
    {% set keys = ["segment"] * (oddsmith._is_segmented(oddsmith.read_model(card)) and "segment" not in groups) + ["feature"] %}
    {% set measured = oddsmith.monitor_features(model, card, group_by, baseline, weight, baseline_weight) %}
    {{ oddsmith._breaches(measured, "csi", at_most, groups + keys) }}
{% endtest %}
