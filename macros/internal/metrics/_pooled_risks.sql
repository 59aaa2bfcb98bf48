{#
    Spares a sort of every row when only some places in the order matter. Rows are counted in
    narrow cells of risk, and only those in the cells that meet `apart` are read again singly.

    A relation of the groups, risk (the greatest), least_risk, bads, goods, expected_bads, members
    (the weight or, unless `weighted`, the rows) and lightest. `apart` sees these for a cell, with
    members_so_far and the group's `totals` (name: aggregate).
#}
{% macro _pooled_risks(known, by, totals, apart, weighted=true) %}
    {% set members = "bads + goods" if weighted else "1" %}
    {% set cell = "sign(risk) * " ~ oddsmith._round_down("2048 * ln(abs(risk) + 1e-300) + 1500000.5") %}
    (
        with
            placed as (
                select {{ by.prefix }} risk, bads, goods, {{ cell }} as cell
                from {{ known }} as known
                where bads + goods > 0
            ),

            cells as (
                select
                    {{ by.prefix }} cell,
                    max(risk) as risk,
                    min(risk) as least_risk,
                    {{ oddsmith._as_number("sum(bads)") }} as bads,
                    {{ oddsmith._as_number("sum(goods)") }} as goods,
                    sum((bads + goods) * risk) as expected_bads,
                    {{ oddsmith._as_number("sum(bads) + sum(goods)" if weighted else "count(*)") }}
                    as members,
                    min({{ members }}) as lightest
                from placed
                group by {{ by.prefix }} cell
            ),

            judged as (
                select running.*, coalesce(least_risk < risk and ({{ apart }}), false) as is_apart
                from
                    ({{ oddsmith._sorted_totals("cells", by, ["members"]) }}) as running
                    {{ oddsmith._join_groups("cells", by, totals) }}
            )

        select {{ by.prefix }} risk, least_risk, bads, goods, expected_bads, members, lightest
        from judged
        where not is_apart
        union all
        select
            {{ by.prefix }} risk,
            risk,
            bads,
            goods,
            (bads + goods) * risk,
            {{ members }},
            {{ members }}
        from placed
        where
            exists (
                select 1
                from judged
                where
                    is_apart and judged.cell = placed.cell
                    {% for key in by.names %}
                        and judged.{{ key }} is not distinct from placed.{{ key }}
                    {% endfor %}
            )
    )
{% endmacro %}
