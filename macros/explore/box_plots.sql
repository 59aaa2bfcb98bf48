{% macro box_plots(relation, columns=none, target=none, weight=none, group_by=none, event=1, non_event=0, exact=none, cells=none, stored={}) %}
    {% set by = oddsmith._class_grouping(group_by) %}
    {% set below, above = "risk < p25 - 1.5 * (p75 - p25)", "risk > p75 + 1.5 * (p75 - p25)" %}
    with
        cells as (
            {{ oddsmith._cells_of(cells, relation, columns, target, weight, group_by, event, non_event, exact) }}
        ),

        {{ oddsmith._cell_statistics(by, target, {"p25": 0.25, "median": 0.5, "p75": 0.75}, stored=stored, is_alike=cells is none) }},

        boxes as (
            select
                {{ by.prefix }} sum(members) as members,
                least(
                    max(p25), min(case when not {{ below }} then least_value end)
                ) as lower_whisker,
                max(p25) as q1,
                max(median) as median,
                max(p75) as q3,
                greatest(
                    max(p75), max(case when not {{ above }} then greatest_value end)
                ) as upper_whisker,
                sum(case when {{ below }} then members end) as members_below,
                sum(case when {{ above }} then members end) as members_above
            from merged {{ oddsmith._with_statistics(by, ["p25", "median", "p75"]) }} {{ by.group }}
        )

    select
        {{ oddsmith._grouping(group_by).output }} column_name,
        {{ oddsmith._class_name() }} as class,
        {{ oddsmith._as_count("members", weight) }} as {{ oddsmith.identifier("rows") }},
        lower_whisker,
        q1,
        median,
        q3,
        upper_whisker,
        {{ oddsmith._as_count("members_below", weight) }} as outliers_below,
        {{ oddsmith._as_count("members_above", weight) }} as outliers_above
    from boxes {{ oddsmith._with_column_names() }} {{ by.order }}
{% endmacro %}
