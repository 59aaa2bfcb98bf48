{{ oddsmith.histograms(ref("stg_training_loans"), target="bad", tail=0.005, cells=ref("loan_value_cells")) }}
