{# The weight of each level of each of `columns`, by outcome, as a relation. #}
{% macro _level_cells(relation, columns, target, weight, group_by, event, non_event) %}
    {% set by = oddsmith._grouping(group_by) %}
    (
        select
            {{ by.prefix }} column_position,
            described_name as column_name,
            x as level,
            outcome,
            members
        from
            (
                {% for rows in oddsmith._stacked_rows(relation, columns, target, weight, group_by, event, non_event, true) %}
                    select
                        {{ by.prefix }} column_position,
                        x,
                        outcome,
                        {{ oddsmith._as_number("sum(weight)") }} as members
                    from ({{ rows }}) as stacked
                    group by
                        {{ by.prefix }} column_position,
                        x,
                        outcome
                        {{ "union all" if not loop.last }}
                {% endfor %}
            ) as counted
        inner join
            {{ oddsmith._described_columns(columns) }} as described
            on column_position = described_position
    )
{% endmacro %}
