with
    performance as ({{ oddsmith.performance(ref("hmeq_scores"), "BAD", "probability") }}),

    pairs as ({{ oddsmith.pair_counts(ref("hmeq_scores"), "BAD", "probability") }})

select 'in-sample' as sample, accuracy, tn, fp, fn, tp, c, somers_d, gamma, tau_a, ks
from performance
cross join pairs
