{% set scores, by = ref("german_scores"), ["model", "sample"] %}

with
    performance as (
        {{ oddsmith.performance(scores, "bad", "probability", cutoff=0.1667, group_by=by, fn_cost=5) }}
    ),

    intervals as ({{ oddsmith.auc_interval(scores, "bad", "probability", group_by=by) }})

select model, sample, performance.auc, auc_lower, auc_upper, ks, tn, fp, fn, tp, error_rate, cost
from performance
inner join intervals using (model, sample)
order by model, sample desc
