models:
  - name: loan_performance
    description: One row for each part of the split, with AUC, Gini, KS and the confusion matrix.
    columns:
      - name: split
        data_tests: [unique, not_null]
      - name: auc
        data_tests: [not_null]

  - name: loan_roc
    description: One row for each part of the split and each score at which loans could be cut off.
    columns:
      - name: cutoff
        description: A loan is predicted bad when its score is below this.
        data_tests: [not_null]

  - name: loan_confusion
    description: One row for each month, with the confusion matrix for declining scores below 540.
    columns:
      - name: application_month
        data_tests: [unique, not_null]

  - name: loan_gains
    description: One row for each part of the split and tenth of the scores, with gain and lift.
    columns:
      - name: band
        description: 1 holds the lowest scores.
        data_tests: [not_null]

  - name: loan_cheapest_cutoff
    description: >-
      One row for each part of the split, with the best score to decline below if a bad loan costs
      five times as much as a good one that is lost.
    columns:
      - name: split
        data_tests: [unique]
