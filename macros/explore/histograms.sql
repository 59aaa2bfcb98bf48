{% macro histograms(relation, columns=none, target=none, weight=none, group_by=none, event=1, non_event=0, bins=30, tail=0, cells=none) %}
    {% set by = oddsmith._grouping(group_by, ["column_position", "column_name", "class_number"]) %}
    with
        cells as (
            {{ oddsmith._cells_of(cells, relation, columns, target, weight, group_by, event, non_event, false) }}
        ),

        axes as ({{ oddsmith._histogram_axes(bins, tail) }}),

        binned as (
            select {{ by.prefix }} members, {{ oddsmith._axis_bin("slot") }} as bin
            from {{ oddsmith._by_class("cells", target) }} as classed
            inner join axes on column_name = axis_name
            where slot is not null
        ),

        counted as (
            select
                {{ by.prefix }} bin,
                sum(members) as members,
                sum(members) / sum(sum(members)) over ({{ by.partition }}) as share
            from binned
            group by {{ by.prefix }} bin
        ),

        edged as (
            select counted.*, {{ oddsmith._axis_edges("bin", "axes") }}
            from counted
            inner join axes on column_name = axis_name
        )

    select
        {{ oddsmith._grouping(group_by).output }} column_name,
        {{ oddsmith._class_name() }} as class,
        bin,
        lower_edge,
        upper_edge,
        {{ oddsmith._as_count("members", weight) }} as {{ oddsmith.identifier("rows") }},
        share,
        {{ oddsmith._ratio("share", "upper_edge - lower_edge") }} as density
    from edged
    order by {{ by.order_prefix }} edged.bin
{% endmacro %}
