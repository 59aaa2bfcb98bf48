{# The `value_cells` of `columns` on the scale of `signed_log`, from their own `cells` and with no second scan. #}
{% macro logged_cells(cells, columns) %}
    {% set logged = [] %}
    {% for name in columns %} {% do logged.append({"name": name, "kind": "number"}) %} {% endfor %}
    {% set stacked %}
        select described_position as column_position, {{ oddsmith.signed_log("mean_value") }} as x, outcome, members as weight
        from {{ cells }} as stored
        inner join {{ oddsmith._described_columns(logged) }} as described on column_name = described_name
    {% endset %}
    {% set extents %}
        select column_position, {{ oddsmith._half_range("x") }} as half_range, false as is_exact
        from ({{ stacked }}) as stacked
        group by column_position
    {% endset %}
    {{ oddsmith._grid_cells(stacked, extents, logged, oddsmith._grouping(none), true) }}
{% endmacro %}
