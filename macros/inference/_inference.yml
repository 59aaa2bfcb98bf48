macros:
  - name: fuzzy_augmentation
    description: A query to refit on, in which each reject is a bad and a good, weighted by the
      model's probability. The target becomes 0/1, `inferred_weight` is added, and the flag and
      the old weight are dropped.
    arguments:
    - name: relation
      type: relation
      description: Accepts and rejects, as a `ref` or a `source`.
    - name: card
      type: relation
      description: A model fitted on the accepts.
    - name: target
      type: str
      description: The outcome column. NULL means not known yet, and is never counted as good.
    - name: rejected
      type: str
      description: A boolean column that marks the rejects.
    - name: odds_factor
      type: float
      description: How many times worse a reject's odds are than those of a like accept. Default
        1.
    - name: reject_weight
      type: float
      description: Multiplies each reject's weight, for when rejects were sampled. Default 1.
    - name: weight
      type: str
      description: A column of frequency weights.
    - name: event
      type: any
      description: The target's value for bad. Default 1.
    - name: non_event
      type: any
      description: The target's value for good. Default 0.

  - name: parcelling
    description: The same as `fuzzy_augmentation`, but a reject takes the observed bad rate of
      its score band.
    arguments:
    - name: relation
      type: relation
      description: Accepts and rejects, as a `ref` or a `source`.
    - name: card
      type: relation
      description: A model fitted on the accepts.
    - name: target
      type: str
      description: The outcome column. NULL means not known yet, and is never counted as good.
    - name: rejected
      type: str
      description: A boolean column that marks the rejects.
    - name: odds_factor
      type: float
      description: How many times worse a reject's odds are than those of a like accept. Default
        1.
    - name: reject_weight
      type: float
      description: Multiplies each reject's weight, for when rejects were sampled. Default 1.
    - name: bands
      type: int
      description: The number of bands, cut at the score quantiles of the rows with outcomes.
        Default 10.
    - name: weight
      type: str
      description: A column of frequency weights.
    - name: event
      type: any
      description: The target's value for bad. Default 1.
    - name: non_event
      type: any
      description: The target's value for good. Default 0.
