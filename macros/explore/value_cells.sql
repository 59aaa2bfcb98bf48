{#
    A first pass finds each column's range. The second counts by two keys: a `slot` of a decimal
    grid with 1,000 to 10,000 steps over the range, on which histograms are exact, and a `cell`
    0.4% wide, which keeps the detail when an outlier stretches the grid. When exact, a cell is
    one value. The groups keep their inner names, group_1, ..., as the readers expect.
#}
{% macro value_cells(relation, columns=none, target=none, weight=none, group_by=none, event=1, non_event=0, exact=none) %}
    {% set by = oddsmith.grouping(group_by) %}
    {% set columns = oddsmith.explored_columns(relation, columns, "numbers", target, weight, group_by) %}
    {% set rows = oddsmith.explored_rows(relation, columns, target, weight, group_by, event, non_event, extra={} if columns else {"value_1": oddsmith.as_number("null")}) %}
    {% set columns = columns or [{"name": "", "kind": "number", "position": 1}] %}
    with
        ranges as (
            select
                {% for column in columns %}
                    {% set value = oddsmith.finite("value_" ~ column.position) %}
                    min({{ value }}) as least_{{ column.position }},
                    max({{ value }}) as greatest_{{ column.position }},
                {% endfor %}
                count(*) as row_count
            from {{ rows }} as explored
        ),

        grids as (
            select
                {% for column in columns %}
                    {% set top = "greatest_" ~ column.position %}
                    {% set half_span = "nullif(" ~ top ~ " / 2 - least_" ~ column.position ~ " / 2, 0)" %}
                    least(
                        {{ 0 if column.kind == "integer" else 300 }},
                        3 - floor(
                            log10(coalesce({{ half_span }}, nullif(abs({{ top }}), 0), 1))
                            + log10(2)
                        )
                    ) as digits_{{ column.position }},
                {% endfor %}
                {{ "row_count <= 100000" if exact is none else oddsmith.literal(true if exact else false) }}
                as is_exact
            from ranges
        )

    {% for column in columns %}
            {% set digits = "digits_" ~ column.position %}
        select
            {{ by.prefix }} {{ column.position }} as column_position,
            {{ oddsmith.text(column.name) }} as column_name,
            outcome,
            (select {{ digits }} from grids) as digits,
            slot,
            cell,
            {{ oddsmith.as_number("count(*)" if weight is none else "sum(weight)") }} as members,
            min(x) as least_value,
            max(x) as greatest_value,
            case
                when min(x) = max(x) then min(x) else sum(weight * x) / sum(weight)
            end as mean_value
        from
            (
                select
                    {{ by.prefix }} outcome,
                    weight,
                    {% set x = "value_" ~ column.position %}
                    {{ x }} as x,
                    {{ oddsmith.grid_slot(x, "scale", column.kind) }} as slot,
                    case
                        when is_exact then {{ x }} else floor(256 * ln(abs({{ x }}) + 1e-300) + 0.5)
                    end as cell
                from {{ rows }} as explored
                cross join (select power(10, {{ digits }}) as scale, is_exact from grids) as grid
            ) as placed
        group by {{ by.prefix }} outcome, slot, cell
        {% if not loop.last %}
            union all
        {% endif %}
    {% endfor %}
{% endmacro %}
