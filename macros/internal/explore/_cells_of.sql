{# The query for a reader's `cells`: the stored ones if it was given any, or else fresh ones. #}
{% macro _cells_of(cells, relation, columns, target, weight, group_by, event, non_event, exact) %}
    {% if cells is none %}
        {{ oddsmith.value_cells(relation, columns, target, weight, group_by, event, non_event, exact) }}
    {% else %}
        select stored.*
        from {{ oddsmith._unaliased(cells) }} as stored
        {% if columns %}
            where
                lower(column_name) in (
                    {% for name in ([columns] if columns is string else columns) %}
                        lower({{ oddsmith._text(name) }}) {{ "," if not loop.last }}
                    {% endfor %}
                )
        {% endif %}
    {% endif %}
{% endmacro %}
