{#
    The `value_cells` of `columns` as weighted rows on the scale of `signed_log`, so that no second
    scan is needed: `oddsmith_outcome`, `oddsmith_weight`, and each column, NULL in another's rows.
#}
{% macro logged_cells(cells, columns) %}
    (
        select
            {% for column in columns %}
                case
                    when column_name = {{ oddsmith.text(column) }}
                    then {{ oddsmith.signed_log("mean_value") }}
                end as {{ oddsmith.identifier(column) }},
            {% endfor %}
            outcome as oddsmith_outcome,
            members as oddsmith_weight
        from ({{ oddsmith.cells_of(cells, none, columns, none, none, none, 1, 0, none) }}) as stored
    )
{% endmacro %}
