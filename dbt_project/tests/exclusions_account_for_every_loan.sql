with
    actual as (select min(remaining) as remaining from {{ ref("stg_exclusions") }}),

    expected as (select count(*) as loans from {{ ref("stg_loans") }})

select *
from actual
cross join expected
where remaining is distinct from loans
