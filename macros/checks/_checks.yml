macros:
  - name: test_binary_target
    description: A dbt test that fails unless the column holds exactly two values besides NULL.
    arguments:
    - &model
      name: model
      type: relation
      description: The model under test. dbt supplies it.
    - &column_name
      name: column_name
      type: str
      description: The column under test. dbt supplies it.

  - name: test_no_findings
    description: A dbt test of a card that fails with each of its findings, and stops if the card
      was edited after they were stored.
    arguments:
    - *model
    - name: accept
      type: list[str]
      description: Findings that have been signed off. Each is a rule, such as `passenger`, or a
        rule and a feature, such as `shape income`.

  - name: test_min_auc
    description: A dbt test that fails where the AUC of the column is too low, or if there is
      none at all.
    arguments:
    - *model
    - *column_name
    - &target
      name: target
      type: str
      description: The outcome column. NULL means not known yet, and is never counted as good.
    - name: at_least
      type: float
      description: The lowest AUC that passes.
    - &weight
      name: weight
      type: str
      description: A column of frequency weights.
    - &group_by
      name: group_by
      type: any
      description: A column, or a list of columns, each combination of which is measured alone.
    - &higher_is
      name: higher_is
      type: str
      description: '`bad` (default) for a probability, `good` for a score.'
    - &event
      name: event
      type: any
      description: The target's value for bad. Default 1.
    - &non_event
      name: non_event
      type: any
      description: The target's value for good. Default 0.

  - name: test_max_psi
    description: A dbt test that fails where the column has drifted, or if there are no rows.
    arguments:
    - *model
    - *column_name
    - name: baseline
      type: relation
      description: The rows to compare with.
    - name: card
      type: relation
      description: 'In place of `baseline`: a model, whose training scores are the baseline.'
    - &at_most
      name: at_most
      type: float
      description: The highest value that passes. Default 0.25.
    - name: bands
      type: int
      description: The number of bands, cut at the baseline's quantiles (default 10), or none
        to compare each distinct value.
    - *weight
    - *group_by
    - &baseline_weight
      name: baseline_weight
      type: str
      description: A column of frequency weights in the baseline.

  - name: test_max_csi
    description: A dbt test that fails for each feature of the card that has drifted, or if there
      are no rows.
    arguments:
    - *model
    - name: card
      type: relation
      description: The model, as `ref('name')`.
    - *at_most
    - name: baseline
      type: relation
      description: Rows to compare with. By default the training rows, as counted at the fit.
    - *weight
    - *group_by
    - *baseline_weight

  - name: test_monotone_points
    description: A dbt test on a card, which fails for each step in points that goes against the
      feature's trend.
    arguments:
    - *model
    - name: features
      type: any
      description: A list of features, or a mapping of each to the trend of its risk, ascending
        or descending. By default all with ranges.

  - name: test_calibrated
    description: A dbt test that fails where the Jeffreys test rejects the column of probabilities,
      or if no row has an outcome.
    arguments:
    - *model
    - *column_name
    - *target
    - name: scale
      type: any
      description: A master scale, to test each grade.
    - name: level
      type: float
      description: The significance level, shared among all grades and groups. Default 0.01.
    - name: two_sided
      type: bool
      description: false fails only where risk is underestimated. Default true.
    - *weight
    - *group_by
    - *event
    - *non_event
    - &sampling
      name: sampling
      type: list[float]
      description: With sampling weights, what one good and one bad stand for, such as `[20, 1]`.
        The weights then add no evidence to a test or an interval.

  - name: test_no_unscored_rows
    description: A dbt test that fails for each row whose score is NULL or not finite, and each
      applicant that has no row.
    arguments:
    - *model
    - *column_name
    - name: applicants
      type: relation
      description: The rows that should have been scored.
    - name: id
      type: str
      description: The column that matches them.

  - name: test_unbroken_inputs
    description: A dbt test for the rows to be scored. It fails for each input that is out of range,
      in another unit, unseen or empty.
    arguments:
    - *model
    - name: card
      type: relation
      description: The model that is to score them.
    - name: allow
      type: list[str]
      description: Inputs to let through.

  - name: test_distinct_grades
    description: A dbt test that fails for each grade whose bad rate is not shown to be above that
      of the grade before.
    arguments:
    - *model
    - &graded
      name: column_name
      type: str
      description: The column of probabilities or, with `card`, of scores. dbt supplies it.
    - *target
    - &scale
      name: scale
      type: any
      description: The master scale. By default that of `master_scale()`.
    - name: level
      type: float
      description: The significance level that each pair of neighbours must meet. Default 0.05.
    - *weight
    - *group_by
    - *event
    - *non_event
    - &grading_card
      name: card
      type: relation
      description: The model that gave the scores. With it, the grade follows the score.
    - *sampling

  - name: test_homogeneous_grades
    description: A dbt test that fails where a segment's bad rate is not that of the rest of its
      grade, or if nothing can be tested.
    arguments:
    - *model
    - *graded
    - *target
    - name: segment
      type: str
      description: The column whose values are compared.
    - *scale
    - &shared_level
      name: level
      type: float
      description: The significance level, shared among all the comparisons. Default 0.01.
    - *weight
    - *group_by
    - *event
    - *non_event
    - *grading_card
    - *sampling

  - name: test_max_grade_share
    description: A dbt test that fails where one grade holds too many of the rows.
    arguments:
    - *model
    - *graded
    - *scale
    - name: at_most
      type: float
      description: The largest share that passes. Default 0.3.
    - *weight
    - *group_by
    - *grading_card

  - name: test_stable_migration
    description: A dbt test that fails where a move between grades is commoner than the next
      shorter one, or if nothing can be tested.
    arguments:
    - *model
    - *graded
    - name: earlier
      type: relation
      description: The same accounts at an earlier date, with the same columns.
    - name: id
      type: str
      description: The column that names an account.
    - *scale
    - *shared_level
    - name: defaulted
      type: str
      description: A column of both relations that is 1 for an account in default at that date.
    - *weight
    - *group_by
    - *grading_card

  - name: test_no_auc_loss
    description: A dbt test that fails where the AUC is significantly below that at development,
      or if there is none.
    arguments:
    - *model
    - *column_name
    - *target
    - name: card
      type: relation
      description: The model, whose stored AUC is that at development.
    - name: development_auc
      type: float
      description: That AUC as a number, in place of the card's.
    - *shared_level
    - *weight
    - *group_by
    - *higher_is
    - *event
    - *non_event
    - *sampling
