{#
    The rows that carry weight, as a relation of the groups, `outcome`, `weight` and a `value_<n>`
    for the column at each position: a number (NULL for NaN) or, with `as_levels`, text.
    With no columns it has no rows, and a `value_1` so that its readers still compile.
#}
{% macro _explored_rows(relation, columns, target, weight, group_by, event, non_event, as_levels=false, extra={}) %}
    (
        select
            {% for group in oddsmith._identifiers(group_by) %}
                {{ group }} as group_{{ loop.index }},
            {% endfor %}
            {% for column in columns %}
                {% set value = oddsmith.identifier(column.name) %}
                {% if column.is_number and column.kind != "integer" %}
                    {% set value = "nullif(" ~ value ~ ", " ~ oddsmith._number("nan", column.kind) ~ ")" %}
                {% endif %}
                {{ oddsmith._spelled(value) if as_levels else oddsmith._as_number(value) }}
                as value_{{ column.position }},
            {% else %}
                {{ oddsmith.as_text("null") if as_levels else oddsmith._as_number("null") }}
                as value_1,
            {% endfor %}
            {% for name, expression in extra.items() %} {{ expression }} as {{ name }}, {% endfor %}
            {{ oddsmith.outcome(target, event, non_event) if target else "cast(null as integer)" }}
            as outcome,
            {{ oddsmith._row_weight(weight) }} as weight
        from {{ oddsmith._unaliased(relation) }} as source
        {% if not columns %} where false
        {% elif weight is not none %} where {{ oddsmith._row_weight(weight) }} > 0
        {% endif %}
    )
{% endmacro %}
