{% macro box_plots(relation, columns=none, target=none, weight=none, group_by=none, event=1, non_event=0, exact=none, cells=none) %}
    {% set by = oddsmith.class_grouping(group_by) %}
    {% set below, above = "risk < q1 - 1.5 * (q3 - q1)", "risk > q3 + 1.5 * (q3 - q1)" %}
    with
        cells as (
            {{ oddsmith.cells_of(cells, relation, columns, target, weight, group_by, event, non_event, exact) }}
        ),

        {{ oddsmith.cell_statistics(by, target, {"q1": 0.25, "median": 0.5, "q3": 0.75}) }}

    select
        {{ oddsmith.grouping(group_by).output }} column_name,
        class,
        {{ oddsmith.as_count("sum(members)", weight) }} as {{ oddsmith.identifier("rows") }},
        least(max(q1), min(case when not {{ below }} then least_value end)) as lower_whisker,
        max(q1) as q1,
        max(median) as median,
        max(q3) as q3,
        greatest(max(q3), max(case when not {{ above }} then greatest_value end)) as upper_whisker,
        {{ oddsmith.as_count("sum(case when " ~ below ~ " then members end)", weight) }}
        as outliers_below,
        {{ oddsmith.as_count("sum(case when " ~ above ~ " then members end)", weight) }}
        as outliers_above
    from
        ranked {{ oddsmith.with_statistics(by, ["q1", "median", "q3"]) }} {{ by.group }} {{ by.order }}
{% endmacro %}
