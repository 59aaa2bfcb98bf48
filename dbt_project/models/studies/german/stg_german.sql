with loans as (select row_number() over () as loan_id, * from {{ ref("raw_german") }})

select
    * exclude (response),
    {{ oddsmith.outcome("response", event=2, non_event=1) }} as bad,
    case
        when loan_id in (select loan_id from {{ ref("german_test_rows") }}) then 'test' else 'train'
    end as split
from loans
order by loan_id
