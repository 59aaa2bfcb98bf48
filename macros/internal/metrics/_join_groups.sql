{#
    A join that puts each group's `aggregates` (name: SQL) over `rows` beside the rows of that
    group. A window would do the same, but has to hold a whole group in one place.
#}
{% macro _join_groups(rows, by, aggregates, alias="totals") %}
    inner join
        (
            select
                {% for key in by.names %} {{ key }} as {{ alias }}_{{ key }}, {% endfor %}
                {% for name, aggregate in aggregates.items() %}
                    {{ aggregate }} as {{ name }} {{ "," if not loop.last }}
                {% endfor %}
            from {{ rows }} as grouped {{ by.group }}
        ) as {{ alias }}
        on true
        {% for key in by.names %}
            and {{ oddsmith._same_value(key, alias ~ "_" ~ key) }}
        {% endfor %}
{% endmacro %}
