-- Does the bad rate match the prediction in each band of 20 points?
select
    model,
    model_version,
    floor(score / 20.0) * 20 as band_from,
    sum(weight) as outcomes,
    sum(weight * probability) / sum(weight) as predicted_rate,
    sum(weight * outcome) / sum(weight) as bad_rate
from bi_scores
where outcome is not null and weight > 0 and not in_sample
group by 1, 2, 3
order by 1, 2, 3
