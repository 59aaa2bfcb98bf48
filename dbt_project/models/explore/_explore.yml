models:
  - name: loan_value_cells
    description: >-
      One row for each narrow range of a number and each outcome in the training loans. The summary
      and the histograms both read it, so the loans are counted once.

  - name: loan_columns
    description: One row for each column and class, with counts, moments and quantiles.
    columns:
      - name: class
        data_tests:
          - accepted_values:
              arguments:
                values: [all, bad, good, unknown]

  - name: loan_histograms
    description: One row for each column, class and bin. The outermost 0.5% lie in open end bins.

  - name: loan_levels
    description: One row for each level of home and purpose, with its bad rate.
    columns:
      - name: share
        data_tests: [not_null]
