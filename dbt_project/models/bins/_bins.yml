models:
  - name: loan_bins
    description: >
      Bins made in SQL: one row for each range or level. Rows with the same feature and bin
      number share a bin.
    columns:
      - name: feature
        data_tests: [not_null]

  - name: loan_bin_counts
    description: One row for each bin of `loan_bins`, with its counts, bad rate, WoE and IV.
    columns:
      - name: woe
        description: ln(share of goods / share of bads).
        data_tests: [not_null]
