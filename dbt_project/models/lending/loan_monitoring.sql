{{ oddsmith.monitor_scores(ref("stg_loans"), ref("loan_card"), group_by="application_month", target="bad") }}
