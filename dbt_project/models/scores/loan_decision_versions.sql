with
    versions as (select * from {{ oddsmith.versions(ref("loan_card")) }}),

    decisions as (
        select model_version, count(*) as decisions
        from {{ ref("loan_decisions") }}
        group by model_version
    )

select version, is_current, created_at, origin, test_auc, coalesce(decisions, 0) as decisions
from versions
left join decisions on model_version = version
