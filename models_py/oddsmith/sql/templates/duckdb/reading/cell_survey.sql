{#
    Counts every cell of some text columns by its shape and by its currency or percent sign.
    `dates` lists the columns that must hold dates. Each distinct cell is looked at once.
#}
{% macro cell_survey(relation, columns, markers, date_format, dates) %}
    with
        cells as (
            select
                unnest({{ oddsmith.text_list(columns) }}) as name,
                unnest([{{ oddsmith._identifiers(columns) | join(", ") }}]) as written
            from {{ relation }} as source
        ),

        counted as (select name, written, count(*) as cells from cells group by name, written),

        cleaned as (select *, {{ oddsmith.clean_cell("written", markers) }} as cell from counted),

        shaped as (
            select
                *,
                {{ oddsmith.cell_shape("cell", date_format, "list_contains(" ~ oddsmith.text_list(dates) ~ ", name)") }}
                as shape
            from cleaned
        )

    select
        name,
        shape,
        case
            when shape in ('number', 'point', 'comma', 'point_or_comma')
            then regexp_extract(cell, '[%\p{Sc}]')
            else ''
        end as sign,
        sum(cells) as cells,
        count(*) as spellings,
        min(length(cell)) as shortest,
        max(length(cell)) as longest,
        bool_or(cell is distinct from written) as altered,
        bool_or(contains(cell, ':')) as timed,
        bool_or(shape = 'point_or_comma' and contains(cell, ',')) as has_unclear_comma
    from shaped
    group by 1, 2, 3
{% endmacro %}
