with
    card as (select * from {{ ref("binned_card") }} where position > 0),

    counted as (select * from {{ ref("loan_bin_counts") }})

select feature, bin, card.woe as actual, counted.woe as expected
from card
full join counted using (feature, bin)
where card.events is distinct from counted.events or abs(card.woe - counted.woe) > 1e-12
