models:
  - name: taiwan_knn
    description: The inputs of a nearest-neighbour model.
  - name: taiwan_tree
    description: The inputs of a pruned tree.
  - name: taiwan_linear_network
    description: The inputs of a 32-32 network with linear units.
  - name: taiwan_relu_network
    description: The inputs of a 32-32 ReLU network with dropout.
  - name: taiwan_deep_network
    description: The inputs of a six-layer ReLU network with dropout and an event weight of 3.
  - name: taiwan_comparison
    description: One row for each model and sample.
