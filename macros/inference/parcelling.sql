{% macro parcelling(relation, card, target, rejected, odds_factor=1, reject_weight=1, bands=10, weight=none, event=1, non_event=0) %}
    {% set judged = oddsmith._judged_applicants(relation, card, target, rejected, weight, event, non_event) %}
    {% set bands = oddsmith._whole_number("bands", bands, 2, 100) %}
    {% set known = "(select oddsmith_score, oddsmith_weight from oddsmith_judged where oddsmith_outcome is not null)" %}
    {% set message = oddsmith._text("Parcelling needs rows with an outcome, and there are none. Give it the accepts too.") %}
    with
        oddsmith_judged as (select * from {{ oddsmith._reused(judged.rows) }} as judged),

        oddsmith_banded as (
            select oddsmith_judged.*, oddsmith_band
            from oddsmith_judged
            inner join
                (
                    select
                        oddsmith_score as oddsmith_banded_score,
                        {{ oddsmith._band_number("oddsmith_score", bands) }} as oddsmith_band
                    from (select distinct oddsmith_score from oddsmith_judged) as scores
                    cross join
                        {{ oddsmith._band_cuts(known, oddsmith._as_number("oddsmith_score"), bands, "oddsmith_weight") }}
                        as cuts
                ) as bands
                on oddsmith_score = oddsmith_banded_score
        ),

        oddsmith_rated as (
            select
                oddsmith_banded.*,
                case
                    when oddsmith_inferred
                    then coalesce(oddsmith_band_rate, {{ oddsmith._fail(message) }})
                end as oddsmith_rate
            from oddsmith_banded
            left join
                (
                    select
                        oddsmith_band as oddsmith_rated_band,
                        {{ oddsmith._ratio("sum(oddsmith_weight * oddsmith_outcome)", "sum(oddsmith_weight)") }}
                        as oddsmith_band_rate
                    from oddsmith_banded
                    where oddsmith_outcome is not null
                    group by oddsmith_band
                ) as rates
                on oddsmith_band = oddsmith_rated_band
        )

        {{ oddsmith._inferred_rows("oddsmith_rated", judged.columns, target, "oddsmith_rate", odds_factor, reject_weight) }}
{% endmacro %}
