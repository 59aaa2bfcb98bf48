{#
    A first pass finds each column's range, and a second counts: see `grid_cells`. The groups keep
    their inner names, group_1, ..., as the readers expect.
#}
{% macro value_cells(relation, columns=none, target=none, weight=none, group_by=none, event=1, non_event=0, exact=none) %}
    {% set explored = oddsmith._explored_columns(relation, columns, "numbers", target, weight, group_by) %}
    {% set halves = [] %}
    {% set extents %}
        select request + 1 as column_position, x as half_range, is_exact
        from
            (
                with
                    measured as (
                        select
                            {% for column in explored or [{"position": 1}] %}
                                {% do halves.append("half_" ~ column.position) %}
                                {{ oddsmith._half_range("value_" ~ column.position) }} as {{ halves[-1] }},
                            {% endfor %}
                            {{ "count(*) <= 100000" if exact is none else oddsmith._literal(true if exact else false) }} as is_exact
                        from {{ oddsmith._explored_rows(relation, explored, none, weight, none, event, non_event) }} as explored
                    )

                select is_exact, {{ oddsmith._stacked_values(halves) }} from measured
            ) as ranges
    {% endset %}
    {% set stacked = oddsmith._stacked_rows(relation, explored, target, weight, group_by, event, non_event) %}
    {{ oddsmith._grid_cells(stacked | join(" union all "), extents, explored, oddsmith._grouping(group_by), weight is not none) }}
{% endmacro %}
