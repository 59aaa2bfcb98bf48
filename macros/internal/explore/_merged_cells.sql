{#
    A query for the finite cells of the CTE `cells` in each column and class, with the `value` as
    `risk`. If they were counted by these very groups, `is_alike`, only the class of all rows has
    any to merge.
#}
{% macro _merged_cells(by, target, value, is_alike) %}
    select
        {{ by.prefix }} slot,
        sum(members) as members,
        min(least_value) as least_value,
        max(greatest_value) as greatest_value,
        case
            when min({{ value }}) = max({{ value }})
            then min({{ value }})
            else sum(members * {{ value }}) / sum(members)
        end as risk
    from {{ oddsmith._by_class("cells", target and not is_alike) }} as classed
    where {{ oddsmith._finite("least_value") }} is not null
    group by {{ by.prefix }} slot, cell
    {% if target and is_alike %}
        union all
        select {{ by.prefix }} slot, members, least_value, greatest_value, {{ value }}
        from (select cells.*, coalesce(2 - outcome, 3) as class_number from cells) as classed
        where {{ oddsmith._finite("least_value") }} is not null
    {% endif %}
{% endmacro %}
