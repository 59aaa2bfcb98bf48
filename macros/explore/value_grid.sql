{#
    One row for a column of `rows`: `digits`, the decimals of a grid with 1,000 to 10,000 steps over
    its range (but no fractions for whole numbers), its `scale`, and whether to count `is_exact`.
#}
{% macro value_grid(rows, column, exact) %}
    {% set x = oddsmith.finite("value_" ~ column.position) %}
    select digits, power(10, digits) as scale, is_exact
    from
        (
            select
                least(
                    {{ 0 if column.kind == "integer" else 300 }},
                    3 - floor(
                        log10(coalesce(nullif(high / 2 - low / 2, 0), nullif(abs(high), 0), 1))
                        + log10(2)
                    )
                ) as digits,
                {{ "row_count <= 100000" if exact is none else oddsmith.literal(true if exact else false) }}
                as is_exact
            from
                (
                    select min({{ x }}) as low, max({{ x }}) as high, count(*) as row_count
                    from {{ rows }} as explored
                ) as extent
        ) as sized
{% endmacro %}
