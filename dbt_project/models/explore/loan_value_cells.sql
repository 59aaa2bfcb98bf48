{{ oddsmith.value_cells(ref("stg_training_loans"), columns=["amount", "income", "utilization", "bureau_score"], target="bad", exact=false) }}
