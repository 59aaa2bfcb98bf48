models:
  - name: raw_german
    description: One row for each line of german.data, under the names that the study uses.
  - name: stg_german
    description: One row for each loan, with its line number, a 0/1 outcome and the published split.
    columns:
      - name: loan_id
        data_tests: [unique, not_null]
      - name: bad
        data_tests: [oddsmith.binary_target]
  - name: german_training
    description: The 800 training loans, which are all that is explored.
  - name: german_summary
    description: One row for each column and class, with its counts and moments.
  - name: german_levels
    description: One row for each level of a category, with its bad rate.
  - name: german_box_plots
    description: One row for each of four numbers and each class.
  - name: german_full
    description: The card of all 20 predictors, with deletion tests and VIF.
  - name: german_aic
    description: The card that backward selection by AIC leaves.
  - name: german_bic
    description: The card that backward selection by BIC leaves.
  - name: german_lasso
    description: The card of the predictors that the lasso keeps at lambda.1se, refitted.
  - name: german_final
    description: The card of the study's seven predictors.
  - name: german_scores
    description: One row for each model and loan.
  - name: german_cutoffs
    description: One row for each model, sample and cutoff, costed at 5 to 1.
  - name: german_cheapest_cutoffs
    description: One row for each model, at its cheapest cutoff on the training loans.
  - name: german_results
    description: One row for each model and sample, at the cutoff 0.1667.
