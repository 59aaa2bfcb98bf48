{#
    Gaussian kernels with R's default bandwidth, bw.nrd0, widened if need be to half the distance
    between points, so that no spike falls between two. Values are first pooled at their mean in
    steps of an eighth of the bandwidth, which bounds the work.
#}
{% macro densities(relation, columns=none, target=none, weight=none, group_by=none, event=1, non_event=0, points=100, tail=0, cells=none, stored={}) %}
    {% set by = oddsmith._class_grouping(group_by) %}
    {% set gaps = oddsmith._whole_number("points", points, 2, 1000) - 1 %}
    with
        cells as (
            {{ oddsmith._cells_of(cells, relation, columns, target, weight, group_by, event, non_event, false) }}
        ),

        {{ oddsmith._cell_statistics(by, target, {"p25": 0.25, "p75": 0.75}, stored=stored, is_alike=cells is none) }},

        spans as (
            select
                column_position as span_position,
                column_name,
                low,
                (high - low) / {{ gaps }} as step
            from {{ oddsmith._central_cells(tail) }} as central
            where high - low between 1e-100 and 1e100
        ),

        kernels as (
            select
                {{ by.prefix }} n,
                greatest(
                    step / 2,
                    0.9
                    * power(n, -0.2)
                    * case
                        when p75 > p25 and (p75 - p25) / 1.34 < std_dev
                        then (p75 - p25) / 1.34
                        else coalesce(std_dev, 0)
                    end
                ) as bandwidth
            from statistics
            inner join spans on column_position = span_position
        ),

        pooled as (
            select
                {{ by.prefix }} max(bandwidth) as bandwidth,
                sum(members / n) as share,
                sum(members * risk) / sum(members) as centre
            from merged {{ oddsmith._with_statistics(by, ["n", "bandwidth"], "kernels") }}
            group by {{ by.prefix }} floor(8 * risk / bandwidth)
        ),

        distances as (
            select pooled.*, low + step * point as x, (low + step * point - centre) / bandwidth as z
            from pooled
            inner join spans on column_position = span_position
            cross join
                {{ oddsmith._select_rows({"point": "integer"}, range(gaps + 1) | batch(1) | list) }}
                as points
        ),

        curves as (
            select
                {{ by.prefix }} x,
                sum(case when abs(z) < 8 then share * exp(- z * z / 2) else 0 end)
                / (max(bandwidth) * sqrt(2 * pi())) as density,
                max(bandwidth) as bandwidth
            from distances
            group by {{ by.prefix }} x
        )

    select
        {{ oddsmith._grouping(group_by).output }} column_name,
        {{ oddsmith._class_name() }} as class,
        x,
        density,
        bandwidth
    from curves
    inner join spans on column_position = span_position
    order by {{ by.order_prefix }} curves.x
{% endmacro %}
