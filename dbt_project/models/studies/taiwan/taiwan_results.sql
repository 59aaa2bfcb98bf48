{% set scores, by = ref("taiwan_scores"), ["model", "sample"] %}

with
    performance as ({{ oddsmith.performance(scores, "bad", "probability", group_by=by) }}),

    intervals as ({{ oddsmith.auc_interval(scores, "bad", "probability", group_by=by) }}),

    losses as ({{ oddsmith.probability_losses(scores, "bad", "probability", group_by=by) }})

select model, sample, performance.auc, auc_lower, auc_upper, ks, brier, tn, fp, fn, tp
from performance
inner join intervals using (model, sample)
inner join losses using (model, sample)
order by model, sample desc
