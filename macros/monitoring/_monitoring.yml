macros:
  - name: monitor_scores
    description: 'A query with one row for each group: the score''s PSI and shift and, where outcomes
      are known, AUC, KS and calibration.'
    arguments:
    - name: relation
      type: relation
      description: 'The rows: a `ref`, a `source` or the name of a CTE.'
    - name: card
      type: relation
      description: The model, as `ref('name')`.
    - name: group_by
      type: any
      description: A column, or a list of columns, each combination of which is measured alone.
    - name: target
      type: str
      description: The outcome column. NULL means not known yet, and is never counted as good.
    - name: baseline
      type: relation
      description: Rows to compare with. By default the training rows, as counted at the fit.
    - name: bands
      type: int
      description: The number of bands, cut at the baseline's quantiles. Default 10.
    - name: weight
      type: str
      description: A column of frequency weights.
    - name: baseline_weight
      type: str
      description: A column of frequency weights in the baseline.
    - name: event
      type: any
      description: The target's value for bad. Default 1.
    - name: non_event
      type: any
      description: The target's value for good. Default 0.

  - name: monitor_features
    description: 'A query with one row for each group and feature of a scorecard: CSI, points
      shift, and missing and unseen shares.'
    arguments:
    - name: relation
      type: relation
      description: 'The rows: a `ref`, a `source` or the name of a CTE.'
    - name: card
      type: relation
      description: The model, as `ref('name')`.
    - name: group_by
      type: any
      description: A column, or a list of columns, each combination of which is measured alone.
    - name: baseline
      type: relation
      description: Rows to compare with. By default the training rows, as counted at the fit.
    - name: weight
      type: str
      description: A column of frequency weights.
    - name: baseline_weight
      type: str
      description: A column of frequency weights in the baseline.

  - name: monitor_bins
    description: 'A query with one row for each group and bin of a scorecard: both shares and
      the bin''s term of the CSI.'
    arguments:
    - name: relation
      type: relation
      description: 'The rows: a `ref`, a `source` or the name of a CTE.'
    - name: card
      type: relation
      description: The model, as `ref('name')`.
    - name: group_by
      type: any
      description: A column, or a list of columns, each combination of which is measured alone.
    - name: baseline
      type: relation
      description: Rows to compare with. By default the training rows, as counted at the fit.
    - name: weight
      type: str
      description: A column of frequency weights.
    - name: baseline_weight
      type: str
      description: A column of frequency weights in the baseline.

  - name: psi
    description: A query with the population stability index of any column, for each group. An
      empty bin counts as half a row.
    arguments:
    - name: relation
      type: relation
      description: 'The rows: a `ref`, a `source` or the name of a CTE.'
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
    - name: weight
      type: str
      description: A column of frequency weights.
    - name: group_by
      type: any
      description: A column, or a list of columns, each combination of which is measured alone.
    - name: baseline_weight
      type: str
      description: A column of frequency weights in the baseline.

  - name: psi_bins
    description: A query with each bin behind `psi`. Missing values are the bin NULL.
    arguments:
    - name: relation
      type: relation
      description: 'The rows: a `ref`, a `source` or the name of a CTE.'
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
    - name: weight
      type: str
      description: A column of frequency weights.
    - name: group_by
      type: any
      description: A column, or a list of columns, each combination of which is measured alone.
    - name: baseline_weight
      type: str
      description: A column of frequency weights in the baseline.

  - name: period_start
    description: An expression for the first day of a date's period. Weeks start on Monday.
    arguments:
    - name: column
      type: str
      description: A column of dates or timestamps.
    - name: every
      type: str
      description: day, week, month (default), quarter or year.
