{{ oddsmith.bi_stability(ref("stg_loans"), ref("loan_card"), target="bad", period="application_month", split="split") }}
