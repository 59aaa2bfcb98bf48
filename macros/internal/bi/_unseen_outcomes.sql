{# `bi_scores` with no outcome for the rows that the model was fitted on, which would flatter it. #}
{% macro _unseen_outcomes(scores) %}
    (
        select
            model,
            model_version,
            case when in_sample then null else outcome end as outcome,
            weight,
            probability,
            score
        from {{ oddsmith._unaliased(scores) }} as scores
    )
{% endmacro %}
