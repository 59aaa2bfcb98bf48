macros:
  - name: monitor_scores
    description: 'A query with one row for each group: the score''s PSI and shift and, where outcomes
      are known, AUC, KS and calibration.'
    arguments:
    - &relation
      name: relation
      type: relation
      description: 'The rows: a `ref`, a `source` or the name of a CTE.'
    - &card
      name: card
      type: relation
      description: The model, as `ref('name')`.
    - &group_by
      name: group_by
      type: any
      description: A column, or a list of columns, each combination of which is measured alone.
    - name: target
      type: str
      description: The outcome column. NULL means not known yet, and is never counted as good.
    - &baseline
      name: baseline
      type: relation
      description: Rows to compare with. By default the training rows, as counted at the fit.
    - name: bands
      type: int
      description: The number of bands, cut at the baseline's quantiles. Default 10.
    - &weight
      name: weight
      type: str
      description: A column of frequency weights.
    - &baseline_weight
      name: baseline_weight
      type: str
      description: A column of frequency weights in the baseline.
    - name: event
      type: any
      description: The target's value for bad. Default 1.
    - name: non_event
      type: any
      description: The target's value for good. Default 0.
    - name: early
      type: str
      description: A column of 1, 0 and NULL for an early outcome, such as 30 days late at three
        months. Adds its rate, AUC and KS.
    - name: split
      type: any
      description: The column that says train for the rows of the fit, whose outcomes are left out. By default it is found from the card. Give `false` to count them.
    - name: by_segment
      type: bool
      description: Whether each segment's rows are compared with its own training scores. By default they are if `group_by` has `segment`, or the column that routes them.

  - name: bin_rates
    description: A query with one row for each group and bin of a scorecard, with the bad rate of
      these rows beside that of the training rows. The rows need the model's target.
    arguments:
    - *relation
    - *card
    - *group_by
    - *weight

  - name: monitor_features
    description: 'A query with one row for each group and feature of a scorecard: CSI, points
      shift, and missing and unseen shares.'
    arguments: &feature_arguments
    - *relation
    - *card
    - *group_by
    - *baseline
    - *weight
    - *baseline_weight

  - name: monitor_bins
    description: 'A query with one row for each group and bin of a scorecard: both shares and
      the bin''s term of the CSI.'
    arguments: *feature_arguments

  - name: psi
    description: A query with the population stability index of any column, for each group. An
      empty bin counts as half a row.
    arguments: &psi_arguments
    - *relation
    - name: column
      type: str
      description: The column to compare, which both relations have.
    - name: baseline
      type: relation
      description: The rows to compare with.
    - name: bands
      type: int
      description: The number of bands, cut at the baseline's quantiles (default 10), or none
        to compare each distinct value.
    - *weight
    - *group_by
    - *baseline_weight

  - name: psi_bins
    description: A query with each bin behind `psi`. Missing values are the bin NULL.
    arguments: *psi_arguments

  - name: period_start
    description: An expression for the first day of a date's period. Weeks start on Monday.
    arguments:
    - name: column
      type: str
      description: A column of dates or timestamps.
    - name: every
      type: str
      description: day, week, month (default), quarter or year.
