models:
  - name: german_tree
    description: The inputs of a pruned tree, grown with a bad loan costing five good ones.
  - name: german_bagging
    description: The inputs of 100 bagged trees.
  - name: german_forest
    description: The inputs of a forest of 500 trees.
  - name: german_comparison
    description: One row for each model and sample, costed at 5 to 1.
