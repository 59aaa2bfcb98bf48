{# Whether a column of numerals has two spellings of one number, besides 1 and 1.0. #}
{% macro codes_collide(relation, column, markers) %}
    with
        spellings as (
            select distinct {{ oddsmith.identifier(column) }} as written
            from {{ relation }} as source
        ),

        cleaned as (
            select
                regexp_replace({{ oddsmith.clean_cell("written", markers) }}, '[.,]0$', '') as cell
            from spellings
        ),

        numerals as (
            select cell, try_cast(replace(cell, ',', '.') as double) as amount from cleaned
        )

    select
        count(distinct cell) filter (where amount is not null) > count(distinct amount) as collides
    from numerals
{% endmacro %}
