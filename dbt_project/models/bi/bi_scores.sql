{{ oddsmith.bi_scores(ref("stg_loans"), ref("loan_card"), id="loan_id", target="bad", period="application_month", split="split") }}
