{# The lowest cutoff approves everyone, so its counts are the totals. #}
{% macro bi_cutoffs(scores) %}
    {% set whole = "over (partition by model, model_version)" %}
    select
        model,
        model_version,
        cast(cutoff as bigint) as cutoff,
        approved,
        approval_rate,
        bad_rate,
        expected_bad_rate,
        outcomes - events as tn,
        max(outcomes - events) {{ whole }} - (outcomes - events) as fp,
        events as fn,
        max(events) {{ whole }} - events as tp
    from
        (
            {{ oddsmith.cutoff_strategy(oddsmith._unseen_outcomes(scores), "outcome", weight="weight", group_by=["model", "model_version"]) }}
        ) as strategy
{% endmacro %}
