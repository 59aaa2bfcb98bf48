macros:
  - name: fairness
    description: 'A query with one row for each group: approval rate, adverse impact ratio, error
      rates, AUC and calibration.'
    arguments:
    - name: relation
      type: relation
      description: 'The rows: a `ref`, a `source` or the name of a CTE.'
    - name: group
      type: str
      description: The column of groups to compare.
    - name: cutoff
      type: float
      description: The last value that is approved.
    - name: target
      type: str
      description: The outcome column. NULL means not known yet, and is never counted as good.
    - name: score
      type: str
      description: The column that the cutoff applies to. Default `score`.
    - name: probability
      type: str
      description: The column of probabilities of the event. Default `probability`.
    - name: reference
      type: any
      description: The group to compare with. By default the most approved of those that are large
        enough, which takes 2% of the rows, and 100 rows or a fifth of them.
        One that no row has gives NULL ratios.
    - name: weight
      type: str
      description: A column of frequency weights.
    - name: group_by
      type: any
      description: A column, or a list of columns, each combination of which is measured alone.
    - name: higher_is
      type: str
      description: '`good` (default) approves from the cutoff up; `bad`, for a probability, from
        the cutoff down.'
    - name: event
      type: any
      description: The target's value for bad. Default 1.
    - name: non_event
      type: any
      description: The target's value for good. Default 0.
    - name: sampling
      type: list[float]
      description: With sampling weights, what one good and one bad stand for, such as `[20, 1]`.
        The weights then add no evidence to a test or an interval.
