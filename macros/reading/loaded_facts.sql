{# What load_cells staged: its rows, and for each plain column whether it is sound, and whole. #}
{% macro loaded_facts(table, plain) %}
    select
        count(*) filter (where not is_blank) as filled_rows,
        count(*) as all_rows,
        coalesce(max(rowid) filter (where not is_blank) - min(rowid) + 1, 0) as last_filled
        {% for column in plain %}
            ,
            case
                when isnan(max({{ column }}))
                then 'unsound'
                when max({{ column }}) is null
                then 'empty'
                when bool_and({{ column }} = floor({{ column }}) and abs({{ column }}) < 1e15)
                then 'integer'
                else 'number'
            end as {{ column }}
        {% endfor %}
    from {{ table }}
{% endmacro %}
