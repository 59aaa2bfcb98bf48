{{ oddsmith.cheapest_cutoff(ref("loan_scores"), target="bad", prediction="score", higher_is="good", fn_cost=5, group_by="split") }}
