macros:
  - name: versions
    description: The relation <name>_versions, with one row for each version of a model.
    arguments:
      - &card
        name: card
        type: relation
        description: The model, as a ref, or an approved card.

  - name: compare_versions
    description: >-
      A query with one row for each bin of two versions of a scorecard: feature, bin, change
      (added, removed, changed or same), and the points before and after.
    arguments:
      - *card
      - name: before
        type: any
        description: The version to compare from, or an approved card.
      - name: after
        type: any
        description: The version to compare to, or an approved card.
