{# The weight of each level of each of `columns`, by outcome, as a relation. #}
{% macro level_cells(relation, columns, target, weight, group_by, event, non_event) %}
    {% set by = oddsmith.grouping(group_by) %}
    (
        {% for column in columns or [{"name": "", "position": 1}] %}
            select
                {{ by.prefix }} {{ column.position }} as column_position,
                {{ oddsmith.text(column.name) }} as column_name,
                value_{{ column.position }} as level,
                outcome,
                {{ oddsmith.as_number("sum(weight)") }} as members
            from
                {{ oddsmith.explored_rows(relation, [column] if columns else [], target, weight, group_by, event, non_event, true) }}
                as explored
            group by {{ by.prefix }} value_{{ column.position }}, outcome
            {% if not loop.last %}
                union all
            {% endif %}
        {% endfor %}
    )
{% endmacro %}
