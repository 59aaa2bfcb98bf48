{{ oddsmith.drop_counts(ref("raw_loans"), loan_exclusions()) }}
