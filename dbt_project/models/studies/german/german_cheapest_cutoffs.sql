-- A cutoff chosen on the held-out rows would leave nothing to test it on.
with training as (select * from {{ ref("german_scores") }} where sample = 'in-sample')

select *
from
    (
        {{ oddsmith.cheapest_cutoff("training", "bad", "probability", group_by="model", fn_cost=5) }}
    ) as cheapest
