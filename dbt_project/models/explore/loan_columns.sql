{{ oddsmith.column_summary(ref("stg_training_loans"), columns=["amount", "income", "utilization", "bureau_score", "home", "purpose"], target="bad", cells=ref("loan_value_cells")) }}
