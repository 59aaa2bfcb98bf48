{{ oddsmith.bi_performance([ref("loan_card")], ref("bi_scores")) }}
