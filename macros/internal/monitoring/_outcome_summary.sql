{#
    Calibration, AUC and KS for each group of `rows`, a relation of group_1, ..., `outcome`,
    `risk`, `probability` and `members`.
#}
{% macro _outcome_summary(rows, by, sampling=none) %}
    (
        select
            {% for key in by.names %} performance.{{ key }}, {% endfor %}
            auc,
            ks,
            mean_probability,
            outcomes,
            calibration.events,
            predicted_rate,
            bad_rate,
            jeffreys_p
        from
            (
                {{ oddsmith.performance(rows, "outcome", "risk", none, "members", by.names) }}
            ) as performance
        left join
            (
                {{ oddsmith.calibration_tests(rows, "outcome", "probability", none, "members", by.names, sampling=sampling) }}
            ) as calibration
            on {{ oddsmith._same_groups("calibration", "performance", by) }}
    )
{% endmacro %}
