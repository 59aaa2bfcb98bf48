{% macro level_frequencies(relation, columns=none, target=none, weight=none, group_by=none, event=1, non_event=0, levels=50, min_rows=0) %}
    {% set by = oddsmith._grouping(group_by, ["column_position", "column_name"]) %}
    {% set explored = oddsmith._explored_columns(relation, columns, "levels", target, weight, group_by) %}
    {% set most = oddsmith._whole_number("levels", levels, 1, 100000) %}
    {% set listable = "level is not null and members >= " ~ oddsmith._number(min_rows) %}
    with
        counted as (
            select
                {{ by.prefix }} level,
                sum(members) as members,
                sum(case when outcome = 1 then members else 0 end) as bads,
                sum(case when outcome = 0 then members else 0 end) as goods
            from
                {{ oddsmith._level_cells(relation, explored, target, weight, group_by, event, non_event) }}
                as cells
            group by {{ by.prefix }} level
        ),

        placed as (
            select
                counted.*,
                least(
                    {{ most + 1 }},
                    row_number() over ({{ by.partition }} order by members desc, level)
                ) as place
            from counted
            where {{ listable }}
            union all
            select counted.*, case when level is null then {{ most + 2 }} else {{ most + 1 }} end
            from counted
            where not ({{ listable }})
        )

    select
        {{ oddsmith._grouping(group_by).output }} column_name,
        case
            place when {{ most + 1 }} then 'other' when {{ most + 2 }} then 'missing' else 'level'
        end as kind,
        case when place <= {{ most }} then max(level) end as level,
        count(level) as levels,
        {{ oddsmith._as_count("sum(members)", weight) }} as {{ oddsmith.identifier("rows") }},
        sum(members) / sum(sum(members)) over ({{ by.partition }}) as share
        {% if target %}
            ,
            {{ oddsmith._as_count("sum(bads)", weight) }} as events,
            {{ oddsmith._ratio("sum(bads)", "sum(bads + goods)") }} as event_rate
        {% endif %}
    from placed
    group by {{ by.prefix }} place
    order by {{ by.order_prefix }} place
{% endmacro %}
