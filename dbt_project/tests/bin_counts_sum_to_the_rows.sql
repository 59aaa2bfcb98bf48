with
    actual as (
        select feature, sum({{ oddsmith.identifier("rows") }}) as counted
        from {{ ref("loan_card") }}
        group by feature
    ),

    expected as (select count(*) as loans from {{ ref("stg_training_loans") }})

select *
from actual
cross join expected
where counted is distinct from loans
