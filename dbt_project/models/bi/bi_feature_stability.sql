{{ oddsmith.bi_feature_stability(ref("stg_loans"), ref("loan_card"), period="application_month") }}
