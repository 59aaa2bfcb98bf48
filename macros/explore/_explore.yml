macros:
  - name: column_summary
    description: >-
      One row a column and class: column_name, kind, class, rows, missing, infinite, distinct_values,
      mean, std_dev, skew, minimum, the quantiles, maximum, is_exact.
    arguments:
      - &relation
        name: relation
        type: relation
        description: >-
          The rows, as a ref, a source or a query in parentheses. Its columns are looked up,
          so it cannot be a CTE or an ephemeral model.
      - &columns
        name: columns
        type: any
        description: >-
          A column or a list of columns. Default: all that suit the table and have no other
          job.
      - &target
        name: target
        type: optional[str]
        description: The outcome column. With it, figures are also given by class.
      - &weight
        name: weight
        type: optional[str]
        description: A column of frequency weights. The result is that of repeated rows.
      - &group_by
        name: group_by
        type: any
        description: >-
          A column or a list of columns. Each group, NULL included, is measured alone.
      - &event
        name: event
        type: any
        description: The target's label for bad. Default 1.
      - &non_event
        name: non_event
        type: any
        description: The target's label for good. Default 0.
      - &exact
        name: exact
        type: optional[bool]
        description: >-
          True counts every value apart; false counts in narrow cells. Default: exact up to
          100,000 rows.
      - &cells
        name: cells
        type: optional[relation]
        description: A stored result of value_cells, which saves reading the rows again.
      - name: quantiles
        type: list[float]
        description: Default 0.01, 0.25, 0.5, 0.75 and 0.99, named p1, p25, median, p75 and
          p99.
      - &stored
        name: stored
        type: "dict[str, any]"
        description: Steps that the report has worked out already. Leave it out.

  - name: histograms
    description: >-
      One row for each bin that has rows, by column and class: bin, lower_edge, upper_edge,
      rows, share, density. Bins are (lower, upper], with round edges.
    arguments:
      - *relation
      - *columns
      - *target
      - *weight
      - *group_by
      - *event
      - *non_event
      - &bins
        name: bins
        type: int
        description: >-
          At most this many bins, from 2 to 200, apart from the open ends. Default 30, and
          20 for pairs.
      - &tail
        name: tail
        type: float
        description: The share of rows left off each end of the axis, up to 0.25. Default
          0.
      - *cells

  - name: densities
    description: >-
      One row a point, by column and class: x, density, bandwidth. A Gaussian kernel estimate.
    arguments:
      - *relation
      - *columns
      - *target
      - *weight
      - *group_by
      - *event
      - *non_event
      - name: points
        type: int
        description: The points of each curve, up to 1,000. Default 100.
      - *tail
      - *cells
      - *stored

  - name: box_plots
    description: >-
      One row a column and class: rows, lower_whisker, q1, median, q3, upper_whisker, outliers_below,
      outliers_above.
    arguments:
      - *relation
      - *columns
      - *target
      - *weight
      - *group_by
      - *event
      - *non_event
      - *exact
      - *cells
      - *stored

  - name: level_frequencies
    description: >-
      One row a level, commonest first, then the pooled rest and missing: column_name, kind,
      level, levels, rows, share and, with a target, events and event_rate.
    arguments:
      - *relation
      - *columns
      - *target
      - *weight
      - *group_by
      - *event
      - *non_event
      - name: levels
        type: int
        description: List this many levels a column and pool the rest. Default 50.
      - name: min_rows
        type: float
        description: Also pool the levels that have fewer rows than this.

  - name: correlations
    description: >-
      One row a cell of the Pearson matrix: x_column, y_column, correlation. Each pair uses
      the rows where both are finite. At most 100 columns.
    arguments:
      - *relation
      - *columns
      - *weight
      - *group_by

  - name: pair_cells
    description: >-
      One row for each cell that has rows, on the grid of each pair of columns: x_column,
      y_column, the four edges, rows and, with a target, events and event_rate. At most 20
      columns.
    arguments:
      - *relation
      - *columns
      - *target
      - *weight
      - *group_by
      - *event
      - *non_event
      - *bins
      - *tail
      - *cells

  - name: pair_sample
    description: >-
      A repeatable sample of rows for pair plots: the columns and class. The only table here
      that holds individual rows.
    arguments:
      - *relation
      - *columns
      - *target
      - *weight
      - *group_by
      - *event
      - *non_event
      - name: size
        type: int
        description: The rows to draw from each group. Default 1,000.
      - name: id
        type: optional[str]
        description: >-
          The column by which rows are drawn. Without it they are drawn by their contents,
          which is slower.
      - name: seed
        type: int
        description: Another seed draws another sample.

  - name: log_suggestions
    description: >-
      One row a column: skew, log_skew, suggested, and the expression of signed_log for a
      sql feature.
    arguments:
      - *relation
      - *columns
      - *target
      - *weight
      - *group_by
      - *event
      - *non_event
      - *exact
      - *cells

  - name: signed_log
    description: >-
      An expression, sign(x) ln(1 + |x|), which is defined for zero and negative values.
    arguments:
      - name: column
        type: str
        description: A column of numbers.

  - name: value_cells
    description: >-
      The counts behind the tables of numbers. Build it once as a model and pass it to each
      of them as cells, with the same target, weight and group_by.
    arguments: [*relation, *columns, *target, *weight, *group_by, *event, *non_event, *exact]
