with known as (select * from {{ ref("loan_scores") }} where bad is not null)

select *
from
    (
        {{ oddsmith.performance("known", target="bad", prediction="probability", cutoff=0.15, group_by="split") }}
    ) as performance
