macros:
  - name: compare
    description: >-
      Models side by side on the same rows. One row for each model and split, and one for the
      majority class: model, method, split, sample, rows, events, cutoff, accuracy, precision,
      recall, f1, auc, ks, cost, DeLong's test against the champion (auc_difference, z, p_value),
      and tn, fp, fn and tp.
    arguments:
      - name: relation
        type: relation
        description: The rows, with the target and every model's input columns.
      - name: models
        type: list[relation]
        description: The models, as refs. The first is the champion.
      - name: split
        type: optional[str]
        description: A column whose values, such as train and test, are measured apart. By default it is found from the first model. Give `false` to pool the rows.
      - name: cutoff
        type: any
        description: >-
          A probability or a whole score, or a mapping from model names to those. By default a
          model has w * fp_cost / (w * fp_cost + fn_cost), where w is its event_weight.
      - name: fn_cost
        type: float
        description: The cost of a bad row predicted good. Default 1.
      - name: fp_cost
        type: float
        description: The cost of a good row predicted bad. Default 1.
      - name: weight
        type: optional[str]
        description: A column of frequency weights.
      - name: target
        type: optional[str]
        description: The outcome column. By default the champion's.
      - name: event
        type: any
        description: The target's label for bad. By default the champion's.
      - name: non_event
        type: any
        description: The target's label for good. By default the champion's.
