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

  - name: loan_decisions
    description: >-
      One row for each loan, written when it first arrived and never changed: its score, the
      version of loan_card that gave it, and its four main reasons with their codes and wording.
    columns:
      - name: loan_id
        data_tests: [unique, not_null]
      - name: model_version
        data_tests:
          - relationships:
              arguments: {to: ref('loan_decision_versions'), field: version}

  - name: loan_decision_versions
    description: One row for each version of loan_card, with the number of loans that it scored.

  - name: approved_decisions
    description: >-
      One row for each loan, decided by the card in macros/approved_card.sql. That card was fitted
      on this synthetic portfolio, and no refit changes it.
    columns:
      - name: loan_id
        data_tests: [unique, not_null]
      - name: decision
        data_tests: [not_null]
