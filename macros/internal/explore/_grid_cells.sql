{#
    The query of `value_cells`, from two others: `stacked`, as from `stacked_rows`, and `extents`,
    with each column's column_position, `half_range` and is_exact.

    Values are counted by two keys. A `slot` is a step of a decimal grid, with `digits` decimals and
    1,000 to 10,000 steps over the range (but no fractions for whole numbers), on which histograms
    are exact. A `cell` is 0.4% wide, which keeps the detail when an outlier stretches the grid.
    When exact, a cell is one value.
#}
{% macro _grid_cells(stacked, extents, columns, by, is_weighted) %}
    with
        sized as (
            select
                described.*,
                is_exact,
                least(
                    case when kind = 'integer' then 0 else 300 end,
                    3 - floor(log10(half_range) + log10(2))
                ) as digits
            from {{ oddsmith._reused("(" ~ extents ~ ")") }} as extents
            inner join
                {{ oddsmith._described_columns(columns) }} as described
                on column_position = described_position
        ),

        grids as (select sized.*, power(10, digits) as scale from sized),

        placed as (
            select
                stacked.*,
                {{ oddsmith._grid_slot("x", "scale", "rounding_error") }} as slot,
                case
                    when is_exact
                    then x
                    else {{ oddsmith._round_down("256 * ln(abs(x) + 1e-300) + 0.5") }}
                end as cell
            from ({{ stacked }}) as stacked
            inner join grids on column_position = described_position
        ),

        counted as (
            select
                {{ by.prefix }} column_position,
                outcome,
                slot,
                cell,
                {{ oddsmith._as_number("sum(weight)" if is_weighted else "count(*)") }} as members,
                min(x) as least_value,
                max(x) as greatest_value,
                {{ "sum(weight * x) / sum(weight)" if is_weighted else "avg(x)" }} as mean_value
            from placed
            group by {{ by.prefix }} column_position, outcome, slot, cell
        )

    select
        {{ by.prefix }} column_position,
        described_name as column_name,
        outcome,
        digits,
        slot,
        cell,
        members,
        least_value,
        greatest_value,
        case when least_value = greatest_value then least_value else mean_value end as mean_value
    from counted
    inner join grids on column_position = described_position
{% endmacro %}
