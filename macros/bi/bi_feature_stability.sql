{% macro bi_feature_stability(relation, card, period=none, every="month", weight=none) %}
    {% set periods = oddsmith._period_columns(period, every) %}
    {{ oddsmith._by_period(
        card,
        oddsmith.monitor_features(oddsmith._with_columns(relation, periods), card, periods | list, weight=weight),
        ["feature", "rows", "csi", "points_shift", "missing_share", "baseline_missing_share", "unseen_share"],
        ["rows"],
    ) }}
{% endmacro %}
