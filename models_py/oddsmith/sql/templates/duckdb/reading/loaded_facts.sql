{# What load_cells staged: its rows, and for each plain column whether it is sound, and whole. #}
{% macro loaded_facts(table, plain, texts) %}
    select
        count(*) filter (where not is_blank) as filled_rows,
        count(*) as all_rows,
        {# DuckDB takes a quote after several spaces for part of the cell. #}
        bool_or(
            case
                {% for column in texts %}
                    when starts_with({{ column }}, '  ') and starts_with(ltrim({{ column }}), '"')
                    then true
                {% endfor %}
                when false
                then false
            end
        ) as has_padded_quotes,
        coalesce(max(rowid) filter (where not is_blank) - min(rowid) + 1, 0) as last_filled
        {% for column in plain %}
            ,
            case
                {# NaN is above all numbers, and past 15 digits a double may have lost some. #}
                when max(abs({{ column }})) >= 1e15
                then 'unsound'
                when max({{ column }}) is null
                then 'empty'
                when bool_and({{ column }} = floor({{ column }}))
                then 'integer'
                else 'number'
            end as {{ column }}
        {% endfor %}
    from {{ table }}
{% endmacro %}
