{#
    A first pass finds each column's range. The second counts by two keys: a `slot` of a decimal
    grid over that range, on which histograms are exact, and a `cell` 0.4% wide, which keeps the
    detail when an outlier stretches the grid. When exact, a cell is one value. The groups keep
    their inner names, group_1, ..., as the readers expect.
#}
{% macro value_cells(relation, columns=none, target=none, weight=none, group_by=none, event=1, non_event=0, exact=none) %}
    {% set by = oddsmith.grouping(group_by) %}
    {% set explored = oddsmith.explored_columns(relation, columns, "numbers", target, weight, group_by) %}
    {% for column in explored or [{"name": "", "kind": "number", "position": 1}] %}
        {% set alone = [column] if explored else [] %}
        {% set x = "value_" ~ column.position %}
        {% set values = oddsmith.explored_rows(relation, alone, none, weight, none, event, non_event) %}
        select
            {{ by.prefix }} {{ column.position }} as column_position,
            {{ oddsmith.text(column.name) }} as column_name,
            outcome,
            max(digits) as digits,
            slot,
            cell,
            {{ oddsmith.as_number("count(*)" if weight is none else "sum(weight)") }} as members,
            min(x) as least_value,
            max(x) as greatest_value,
            case
                when min(x) = max(x)
                then min(x)
                else {{ "avg(x)" if weight is none else "sum(weight * x) / sum(weight)" }}
            end as mean_value
        from
            (
                select
                    {{ by.prefix }} outcome,
                    weight,
                    digits,
                    {{ x }} as x,
                    {{ oddsmith.grid_slot(x, "scale", column.kind) }} as slot,
                    case
                        when is_exact
                        then {{ x }}
                        else {{ oddsmith.round_down("256 * ln(abs(" ~ x ~ ") + 1e-300) + 0.5") }}
                    end as cell
                from
                    {{ oddsmith.explored_rows(relation, alone, target, weight, group_by, event, non_event) }}
                    as explored
                cross join ({{ oddsmith.value_grid(values, column, exact) }}) as grid
            ) as placed
        group by {{ by.prefix }} outcome, slot, cell
        {% if not loop.last %}
            union all
        {% endif %}
    {% endfor %}
{% endmacro %}
