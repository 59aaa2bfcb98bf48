macros:
  - name: fuzzy_augmentation
    description: A query to refit on, in which each reject is a bad and a good, weighted by the
      model's probability. The target becomes 0/1, `inferred_weight` is added, and the flag and
      the old weight are dropped.
    arguments:
    - &relation
      name: relation
      type: relation
      description: Accepts and rejects, as a `ref` or a `source`.
    - &card
      name: card
      type: relation
      description: A model fitted on the accepts.
    - &target
      name: target
      type: str
      description: The outcome column. NULL means not known yet, and is never counted as good.
    - &rejected
      name: rejected
      type: str
      description: A boolean column that marks the rejects.
    - &odds_factor
      name: odds_factor
      type: float
      description: How many times worse a reject's odds are than those of a like accept. Default
        1.
    - &reject_weight
      name: reject_weight
      type: float
      description: Multiplies each reject's weight, for when rejects were sampled. Default 1.
    - &weight
      name: weight
      type: str
      description: A column of frequency weights.
    - &event
      name: event
      type: any
      description: The target's value for bad. Default 1.
    - &non_event
      name: non_event
      type: any
      description: The target's value for good. Default 0.

  - name: parcelling
    description: The same as `fuzzy_augmentation`, but a reject takes the observed bad rate of
      its score band.
    arguments:
    - *relation
    - *card
    - *target
    - *rejected
    - *odds_factor
    - *reject_weight
    - name: bands
      type: int
      description: The number of bands, cut at the score quantiles of the rows with outcomes.
        Default 10.
    - *weight
    - *event
    - *non_event
