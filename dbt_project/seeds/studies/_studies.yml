seeds:
  - name: german_test_rows
    description: The 200 lines of german.data that the published study holds out, counted from 1.
