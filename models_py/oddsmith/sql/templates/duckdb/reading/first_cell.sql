{# The row number and text of a column's first cell with one of these shapes and signs. #}
{% macro first_cell(relation, column, shapes, sign, markers, date_format, is_date) %}
    with
        cleaned as (
            select
                row_number() over () as row_number,
                {{ oddsmith.clean_cell(oddsmith.identifier(column), markers) }} as cell
            from {{ relation }} as source
        )

    select row_number, cell
    from cleaned
    where
        list_contains(
            {{ oddsmith.text_list(shapes) }},
            {{ oddsmith.cell_shape("cell", date_format, oddsmith._literal(is_date)) }}
        )
        and contains(cell, {{ oddsmith._text(sign) }})
    order by row_number
    limit 1
{% endmacro %}
