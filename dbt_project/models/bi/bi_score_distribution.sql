{{ oddsmith.bi_score_distribution(ref("bi_scores")) }}
