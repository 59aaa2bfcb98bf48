seeds:
  - name: policy_bins
    description: Bins to edit by hand. One row for each range, level or missing value.
    config:
      # As text, a level such as 007 keeps its zeros.
      column_types: {bin: varchar, lower: varchar, upper: varchar, level: varchar}
