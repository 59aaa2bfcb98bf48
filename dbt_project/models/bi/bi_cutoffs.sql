{{ oddsmith.bi_cutoffs(ref("bi_scores")) }}
