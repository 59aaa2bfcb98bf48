models:
  - name: loan_scores
    description: One row for each loan, those with no outcome yet included.
    columns:
      - name: loan_id
        data_tests: [unique, not_null]
      - name: probability
        description: The probability of a charge-off.
        data_tests: [not_null]
      - name: score
        description: 600 points at odds of 50 to 1, and 20 more each time that the odds double.
        data_tests: [not_null]
