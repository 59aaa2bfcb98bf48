macros:
  - name: performance
    description: >-
      One row a group: rows, events, auc, gini, ks, cutoff, the columns of confusion_matrix,
      and the rows left out as unknown_outcomes and unscored.
    arguments:
      - &relation
        name: relation
        type: relation
        description: The rows, as a ref, a source, the name of a CTE or a query in parentheses.
      - &target
        name: target
        type: str
        description: The outcome column. Rows where it is NULL are left out.
      - &prediction
        name: prediction
        type: str
        description: The column of predictions. Rows where it is NULL or NaN are left out.
      - &cutoff
        name: cutoff
        type: optional[float]
        description: >-
          A row is predicted bad when its probability is above this, or its score below. Default
          0.5; with none, the counts are NULL.
      - &weight
        name: weight
        type: optional[str]
        description: A column of frequency weights. The result is that of repeated rows.
      - &group_by
        name: group_by
        type: any
        description: >-
          A column or a list of columns. Each group, NULL included, is measured alone.
      - &higher_is
        name: higher_is
        type: str
        description: bad (the default) for a probability, good for a score.
      - &event
        name: event
        type: any
        description: The target's label for bad. Default 1.
      - &non_event
        name: non_event
        type: any
        description: The target's label for good. Default 0.
      - &fn_cost
        name: fn_cost
        type: float
        description: The cost of a bad row predicted good. Default 1.
      - &fp_cost
        name: fp_cost
        type: float
        description: The cost of a good row predicted bad. Default 1.
      - name: score
        type: optional[str]
        description: A column of scores. The cutoff then applies to it, and not to the prediction.

  - name: confusion_matrix
    description: >-
      One row a group: tn, fp, fn, tp, accuracy, error_rate, precision, recall, specificity,
      f1 and cost at one cutoff. Sorts nothing.
    arguments:
      - *relation
      - *target
      - *prediction
      - *cutoff
      - *weight
      - *group_by
      - *higher_is
      - *event
      - *non_event
      - *fn_cost
      - *fp_cost

  - name: cutoff_sweep
    description: >-
      One row a cutoff, from flagging no row to flagging all, with the columns of confusion_matrix.
    arguments:
      - *relation
      - *target
      - *prediction
      - *weight
      - *group_by
      - *higher_is
      - *event
      - *non_event
      - &points
        name: points
        type: optional[int]
        description: At most this many cutoffs a group, both ends among them. Default all.
      - *fn_cost
      - *fp_cost

  - name: cheapest_cutoff
    description: >-
      The row of cutoff_sweep with the least cost in each group. Of equal costs, the one that
      flags fewest rows.
    arguments:
      - *relation
      - *target
      - *prediction
      - *weight
      - *group_by
      - *higher_is
      - *event
      - *non_event
      - *fn_cost
      - *fp_cost

  - name: roc_curve
    description: >-
      One row a cutoff, both ends included: cutoff, fp, tp, false_positive_rate, true_positive_rate.
    arguments: &curve_arguments
      - *relation
      - *target
      - *prediction
      - *weight
      - *group_by
      - *higher_is
      - *event
      - *non_event
      - *points

  - name: precision_recall_curve
    description: 'One row a cutoff, both ends included: cutoff, fp, tp, precision, recall.'
    arguments: *curve_arguments

  - name: average_precision
    description: >-
      One row a group: average_precision, the area under the steps of the precision-recall
      curve.
    arguments: &ranking_arguments
      - *relation
      - *target
      - *prediction
      - *weight
      - *group_by
      - *higher_is
      - *event
      - *non_event

  - name: pair_counts
    description: >-
      One row a group, over all pairs of a bad and a good row: pairs, concordant, discordant,
      tied, somers_d, gamma, tau_a, c.
    arguments: *ranking_arguments

  - name: auc_interval
    description: >-
      One row a group, by DeLong's method: auc, auc_std_error, auc_lower, auc_upper, confidence.
    arguments:
      - *relation
      - *target
      - *prediction
      - *weight
      - *group_by
      - *higher_is
      - *event
      - *non_event
      - name: confidence
        type: float
        description: The level of the interval. Default 0.95.
      - &sampling
        name: sampling
        type: list[float]
        description: >-
          With sampling weights, what one good and one bad stand for, such as `[20, 1]`.
          The weights then add no evidence to a test or an interval.

  - name: gains
    description: >-
      One row a band, from the riskiest: band, min_prediction, max_prediction, rows, events,
      event_rate, lift, cumulative_share, gain, cumulative_lift.
    arguments:
      - *relation
      - *target
      - *prediction
      - *weight
      - *group_by
      - *higher_is
      - *event
      - *non_event
      - &bands
        name: bands
        type: int
        description: The number of quantile bands, up to 100. Ties stay together. Default
          10.

  - name: probability_losses
    description: 'One row a group: brier and log_loss. The prediction must be a probability.'
    arguments:
      - *relation
      - *target
      - *prediction
      - *weight
      - *group_by
      - *event
      - *non_event

  - name: calibration_table
    description: >-
      One row a band of probability, from the lowest: band, min_prediction, max_prediction,
      rows, events, expected_events, event_rate, mean_prediction, chi_square.
    arguments:
      - *relation
      - *target
      - *prediction
      - *weight
      - *group_by
      - *event
      - *non_event
      - *bands
      - &weighted_bands
        name: weighted_bands
        type: bool
        description: False cuts the bands as if every row weighed 1. Default true.
      - *sampling

  - name: hosmer_lemeshow
    description: >-
      One row a group, testing the bands of calibration_table: bands, chi_square, df, p_value.
    arguments:
      - *relation
      - *target
      - *prediction
      - *weight
      - *group_by
      - *event
      - *non_event
      - *bands
      - *weighted_bands
      - name: held_out
        type: any
        description: >-
          True if the model was not fitted on these rows, so that df is bands and not bands
          - 2. With `group_by`, a mapping such as `{"split": "test"}` says so of some groups.
          A value may be a list.
      - *sampling

  - name: performance_by_sample
    description: >-
      One row a sample: sample, rows, events, auc, gini, ks. The in-sample and held-out rows are
      those stored with the model; a third measures the relation, if one is given.
    arguments:
      - name: card
        type: relation
        description: The model, as a ref.
      - *relation
      - *target
      - *prediction
      - *weight
      - *higher_is
      - *event
      - *non_event
      - name: label
        type: str
        description: The name of the third sample. Default evaluated.

  - name: fraction_performance
    description: >-
      For a target from 0 to 1, one row a group: rows, events, mean_target, mean_prediction,
      std_error, rmse, mae, r_squared, capture_ratio, and the rows left out as unknown_outcomes and
      unscored.
    arguments:
      - *relation
      - *target
      - *prediction
      - &exposure
        name: weight
        type: optional[str]
        description: A column of exposures, by which every mean is weighted.
      - *group_by
      - name: weight_type
        type: str
        description: >-
          exposure (the default), or frequency if a weight counts loans. It changes only std_error.

  - name: fraction_bands
    description: >-
      For a target from 0 to 1, one row for each band of predictions, from the highest: band,
      min_prediction, max_prediction, rows, events, mean_target, mean_prediction, cumulative_share
      and captured.
    arguments:
      - *relation
      - *target
      - *prediction
      - *exposure
      - *group_by
      - *bands
