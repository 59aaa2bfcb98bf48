with held_out as (select * from {{ ref("loan_scores") }} where split = 'test')

select *
from
    (
        {{ oddsmith.calibration_tests("held_out", target="bad", scale=oddsmith.master_scale(), card=ref("loan_card")) }}
    ) as grades
