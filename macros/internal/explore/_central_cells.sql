{#
    The slots of the CTE `cells` that are left when `tail` of the weight is cut from each end, as
    one row a column: column_position, column_name, digits, first_slot, last_slot, low and high.
#}
{% macro _central_cells(tail) %}
    {% set by = oddsmith._grouping(none, ["column_position"]) %}
    {% if not 0 <= tail | float(-1) <= 0.25 %}
        {{ exceptions.raise_compiler_error("tail must be from 0 to 0.25, such as 0.01, not " ~ tail ~ ".") }}
    {% endif %}
    {% set share = oddsmith._number(tail) %}
    (
        with
            slots as (
                select
                    column_position,
                    slot as risk,
                    max(digits) as digits,
                    sum(members) as members,
                    min(least_value) as least_value,
                    max(greatest_value) as greatest_value
                from cells
                where {{ oddsmith._finite("least_value") }} is not null
                group by column_position, slot
            )

        select
            column_position,
            column_name,
            max(digits) as digits,
            min(risk) as first_slot,
            max(risk) as last_slot,
            min(least_value) as low,
            max(greatest_value) as high
        from
            ({{ oddsmith._sorted_totals("slots", by, ["members"]) }}) as running
            {{ oddsmith._join_groups("slots", by, {"n": "sum(members)"}) }} {{ oddsmith._with_column_names() }}
        where
            {{ share }} = 0
            or (
                members_so_far > {{ share }} * n
                and members_so_far - members < (1 - {{ share }}) * n
            )
        group by column_position, column_name
    )
{% endmacro %}
