with training as (select * from {{ ref("taiwan_scores") }} where sample = 'in-sample')

select *
from
    (
        {{ oddsmith.hosmer_lemeshow("training", "bad", "probability", weight="weight", group_by="model", weighted_bands=false) }}
    ) as tests
