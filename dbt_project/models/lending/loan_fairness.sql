{{ oddsmith.fairness(ref("loan_book"), group="sex", cutoff=540, target="bad") }}
