models:
  - name: taiwan_file
    description: One row for each line of UCI_Credit_Card.csv.
  - name: raw_taiwan
    description: One row for each of the 30,000 card holders, with the outcome named bad.
  - name: taiwan_exclusions
    description: One row for each rule that drops rows.
  - name: taiwan_log_suggestions
    description: One row for each of four raw numbers, saying whether to log it.
  - name: stg_taiwan
    description: One row for each married or single card holder, recoded, logged and split.
    columns:
      - name: id
        data_tests: [unique, not_null]
      - name: bad
        data_tests: [oddsmith.binary_target]
  - name: taiwan_correlations
    description: One row for each pair of seven staged columns.
  - name: taiwan_histograms
    description: One row for each class and bar of four staged columns.
  - name: taiwan_plain
    description: The card of the reference model, on every raw row.
  - name: taiwan_weighted
    description: The same model with each default counted three times.
  - name: taiwan_card
    description: The card that BIC chooses from the staged columns.
  - name: taiwan_scores
    description: One row for each model and card holder.
  - name: taiwan_calibration
    description: One row for each model, sample and decile of probability.
  - name: taiwan_hosmer_lemeshow
    description: One row for each model, tested on the rows that it was fitted on.
  - name: taiwan_results
    description: One row for each model and sample, at the cutoff 0.5, counting each row once.
