-- What is the lowest cutoff that keeps the bad rate of approved loans within 5%?
select model, model_version, cutoff, approval_rate, bad_rate
from
    (
        select *, row_number() over (partition by model, model_version order by cutoff) as place
        from bi_cutoffs
        where bad_rate <= 0.05
    ) as allowed
where place = 1
order by model, model_version
