{{ oddsmith.bin_counts(ref("stg_training_loans"), ref("loan_bins"), target="bad") }}
