models:
  - name: synthetic_applicants
    description: >
      Synthetic data: one row for each invented applicant, with the truth that no lender sees.
      Set the variable `portfolio_rows` to change their number.
    columns:
      - name: application_id
        data_tests: [unique, not_null]
      - name: true_probability
        description: The probability from which the outcome was drawn.
      - name: true_bad
        description: The outcome, even where the lender does not know it yet.

  - name: raw_loans
    description: >
      Synthetic data: one row for each loan, as a loan system might export it, with terse names,
      codes, sentinels and gaps.
    columns:
      - name: appl_no
        data_tests: [unique, not_null]
      - name: ann_inc
        description: Yearly income, or -1 if withheld.
      - name: bureau_scr
        description: The bureau's score, or 9999 if it has no file.
      - name: inq_6m
        description: Credit inquiries in six months, or -999 if the bureau has no file.
      - name: status
        description: Repaid or charged off. NULL in the last two months, which are too young to tell.
        data_tests: [oddsmith.binary_target]
