models:
  - name: raw_hmeq
    description: One row for each line of hmeq.csv.
  - name: stg_hmeq
    description: One row for each loan, with its line number.
    columns:
      - name: loan_id
        data_tests: [unique, not_null]
      - name: bad
        data_tests: [oddsmith.binary_target]
  - name: hmeq_summary
    description: One row for each column and class, with its counts and moments.
  - name: hmeq_rank_bins
    description: One row for each of up to 12 rank bins of each number.
  - name: hmeq_rank_counts
    description: One row for each rank bin and for missing values, with its log-odds.
  - name: hmeq_groups
    description: One row for each range, level or missing value in the study's groups.
  - name: hmeq_group_counts
    description: One row for each group, with its log-odds.
  - name: hmeq_model_groups
    description: The rows of hmeq_groups for the six binned predictors of the model.
  - name: hmeq_card
    description: The card of six log-odds predictors and the quadratic in CLAGE.
  - name: hmeq_scores
    description: One row for each loan.
  - name: hmeq_gains
    description: One row for each decile of risk.
  - name: hmeq_results
    description: One row of in-sample figures, at the cutoff 0.5.
