-- Had underwriters screened these loans, sensing each one's true risk with some error, the
-- outcomes of those that they rejected would be unknown.
with
    loans as (select * from {{ ref("stg_loans") }} where bad is not null),

    screened as (
        select
            application_id as n,
            true_probability * exp(0.5 * {{ synthetic_normal("underwriter") }}) > 0.15 as rejected
        from {{ ref("synthetic_applicants") }}
    )

select
    loan_id,
    split,
    amount,
    income,
    bureau_score,
    utilization,
    late_payments,
    purpose,
    rejected,
    case when not rejected then bad end as bad
from loans
inner join screened on loan_id = n
