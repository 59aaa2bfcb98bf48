macros:
  - name: months_at_risk
    description: >-
      The rows that a hazard model is fitted on, one for each month in which an account could have
      gone bad: the id, `months_on_book` and `bad`, which is 1 in the month in which it did.
    arguments:
      - name: relation
        type: relation
        description: The history, with a row for each account and month, in any order.
      - &id
        name: id
        type: str
        description: The column that identifies an account.
      - name: period
        type: str
        description: The column of dates, of months such as 2025-01 or 202501, or of month numbers.
      - name: dpd
        type: str
        description: The column of days past due.
      - name: bad_dpd
        type: int
        description: An account is bad from so many days past due.
      - name: opened
        type: any
        description: The column of opening dates, or 0 if the periods are months on book.
      - name: closed
        type: any
        description: What marks a closed account, as for `outcomes`.
      - name: written_off
        type: any
        description: What marks a write-off, which is bad.

  - name: lifetime
    description: >-
      One row for each account and month ahead: the id, month, months_on_book, hazard,
      marginal_probability, cumulative_probability, is_extrapolated, model_version, card_hash. Past
      the last month on book that the fit saw, an account keeps the hazard of that month.
    arguments:
      - name: relation
        type: relation
        description: One row for each account that has not gone bad, with the card's inputs.
      - &card
        name: card
        type: relation
        description: "A model with `target_type: hazard`, as `ref('name')` or an approved card."
      - *id
      - name: horizon
        type: any
        description: The months to look ahead, up to 600, as a number or a column such as the remaining term.
      - name: months_on_book
        type: any
        description: >-
          The months that each account has completed: a column, or 0 for new loans. By default the
          column that the model was fitted on.
      - name: keep
        type: any
        description: A list of columns to carry along.
      - name: last_only
        type: bool
        description: Give only each account's row at the horizon.

  - name: lifetime_check
    description: >-
      A hazard model's curves beside Kaplan-Meier's, as one row for each grade and month on book:
      grade, months_on_book, at_risk, bads, observed, std_error, observed_lower, observed_upper,
      predicted, is_within.
    arguments:
      - name: relation
        type: relation
        description: Account-months like those that the model was fitted on, best held out.
      - *card
      - name: group_by
        type: any
        description: A column, or a list of them, that is the same in all of an account's rows.
      - name: scale
        type: any
        description: The master scale, which grades an account by its chance of going bad in its first 12 months.
      - name: by_grade
        type: bool
        description: With `false`, one curve for all grades together.
      - name: weighted
        type: bool
        description: With `false`, each row counts once, though the model has a weight.
