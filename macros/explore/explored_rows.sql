{#
    The rows that carry weight, as a relation of the groups, `outcome`, `weight` and a `value_<n>`
    for the column at each position: a number (NULL for NaN) or, with `as_levels`, text.
    With no columns it has no rows, and a `value_1` so that its readers still compile.
#}
{% macro explored_rows(relation, columns, target, weight, group_by, event, non_event, as_levels=false, extra={}) %}
    (
        select
            {% for group in oddsmith.identifiers(group_by) %}
                {{ group }} as group_{{ loop.index }},
            {% endfor %}
            {% for column in columns %}
                {% set value = oddsmith.identifier(column.name) %}
                {% if column.is_number and column.kind != "integer" %}
                    {% set value = "nullif(" ~ value ~ ", " ~ oddsmith.number("nan", column.kind) ~ ")" %}
                {% endif %}
                {{ oddsmith.spelled(value) if as_levels else oddsmith.as_number(value) }}
                as value_{{ column.position }},
            {% else %}
                {{ oddsmith.as_text("null") if as_levels else oddsmith.as_number("null") }}
                as value_1,
            {% endfor %}
            {% for name, expression in extra.items() %} {{ expression }} as {{ name }}, {% endfor %}
            {{ oddsmith.outcome(target, event, non_event) if target else "cast(null as integer)" }}
            as outcome,
            {{ oddsmith.row_weight(weight) }} as weight
        from {{ oddsmith.unaliased(relation) }} as source
        {% if not columns %} where false
        {% elif weight is not none %} where {{ oddsmith.row_weight(weight) }} > 0
        {% endif %}
    )
{% endmacro %}
