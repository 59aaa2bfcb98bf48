{{ oddsmith.monitor_features(ref("stg_loans"), ref("loan_card"), group_by="application_month") }}
