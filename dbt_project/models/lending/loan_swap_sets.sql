with
    both_scores as (
        select
            bad,
            {{ oddsmith.score(ref("binned_card")) }} as old_score,
            {{ oddsmith.score(ref("loan_card")) }} as new_score
        from {{ ref("stg_loans") }}
    )

select *
from
    (
        {{ oddsmith.swap_sets("both_scores", "old_score", "new_score", cutoff=540, target="bad") }}
    ) as sets
