{#
    The share of bads among the k nearest rows. A point stands for all rows that equal it, and
    the one that fills the last places counts in part. Of equally near points the earlier wins.
    The points are read from their table, so that the SQL itself holds no applicant's data.
#}
{% macro _neighbour_vote(neighbours, values, k, event_weight) %}
    {{ return(adapter.dispatch("neighbour_vote", "oddsmith")(neighbours, values, k, oddsmith._number(event_weight))) }}
{% endmacro %}

{% macro default__neighbour_vote(neighbours, values, k, event_weight) %}
    {% set squares = [] %}
    {% for value in values %}
        {% do squares.append("power(" ~ value ~ " - oddsmith_" ~ loop.index ~ ", 2)") %}
    {% endfor %}
    {% set taken = "least(1, greatest(0, 1 + (" ~ k ~ " - so_far) / (goods + bads)))" %}
    (
        select
            sum({{ taken }} * bads * {{ event_weight }})
            / sum({{ taken }} * (bads * {{ event_weight }} + goods))
        from
            (
                select goods, bads, sum(goods + bads) over (order by distance, place) as so_far
                from
                    (
                        select
                            oddsmith_goods as goods,
                            oddsmith_bads as bads,
                            oddsmith_place as place,
                            {{ oddsmith._sum_of(squares) }} as distance
                        from
                            (
                                select
                                    {% for value in values %}
                                        input_{{ loop.index }} as oddsmith_{{ loop.index }},
                                    {% endfor %}
                                    goods as oddsmith_goods,
                                    bads as oddsmith_bads,
                                    position as oddsmith_place
                                from {{ neighbours }}
                            ) as points
                        order by 4, 3
                        limit {{ k }}
                    ) as nearest
            ) as running
    )
{% endmacro %}

{#
    A correlated subquery would lose the order of the rows. This folds over blocks of points,
    keeping the k nearest so far, so memory does not grow with their number.
#}
{% macro duckdb__neighbour_vote(neighbours, values, k, event_weight) %}
    {% set point = [] %}
    {% for value in values %} {% do point.append("input_" ~ loop.index) %} {% endfor %}
    {% set blocks = "(select list(struct_pack(points, counts) order by block) from (select (position - 1) // 256 as block, "
        ~ "list([" ~ point | join(", ") ~ "] order by position) as points, "
        ~ "list(struct_pack(position, goods, bads) order by position) as counts from " ~ neighbours ~ " group by block))" %}
    {% set start = "struct_pack(x := [" ~ values | join(", ") ~ "], "
        ~ "nearest := cast([] as struct(distance double, counts struct(position bigint, goods double, bads double))[]))" %}

    {% set distances = oddsmith._with_value(
        "oddsmith_x", "oddsmith_found.x",
        "list_transform(oddsmith_block.points, lambda oddsmith_point: list_distance(oddsmith_point, oddsmith_x))"
    ) %}
    {% set limit = "coalesce(oddsmith_found.nearest[" ~ k ~ "].distance, " ~ oddsmith._number("inf") ~ ")" %}
    {% set places = oddsmith._with_value(
        "oddsmith_limit", limit,
        "list_filter(generate_series(1, len(oddsmith_distances)), lambda oddsmith_at: oddsmith_distances[oddsmith_at] < oddsmith_limit)"
    ) %}
    {% set nearer = oddsmith._with_value(
        "oddsmith_distances", distances,
        "list_transform(" ~ places ~ ", lambda oddsmith_at: struct_pack("
        ~ "distance := oddsmith_distances[oddsmith_at], counts := oddsmith_block.counts[oddsmith_at]))"
    ) %}
    {% set merge = "lambda oddsmith_found, oddsmith_block: struct_pack(x := oddsmith_found.x, "
        ~ "nearest := list_sort(list_concat(oddsmith_found.nearest, " ~ nearer ~ "))[:" ~ k ~ "])" %}
    {% set nearest = "list_reduce(" ~ blocks ~ ", " ~ merge ~ ", " ~ start ~ ").nearest" %}

    {% set goods, bads = "oddsmith_near.counts.goods", "oddsmith_near.counts.bads" %}
    {% set taken = "least(1, greatest(0, " ~ k ~ " - oddsmith_vote.goods - oddsmith_vote.bads) / (" ~ goods ~ " + " ~ bads ~ "))" %}
    {% set add = "lambda oddsmith_vote, oddsmith_near: struct_pack("
        ~ "goods := oddsmith_vote.goods + " ~ taken ~ " * " ~ goods ~ ", bads := oddsmith_vote.bads + " ~ taken ~ " * " ~ bads ~ ")" %}
    {% set nothing = "struct_pack(goods := " ~ oddsmith._number(0) ~ ", bads := " ~ oddsmith._number(0) ~ ")" %}
    {% set weighted = event_weight ~ " * oddsmith_vote.bads" %}
    {{ return(oddsmith._with_value(
        "oddsmith_vote", "list_reduce(" ~ nearest ~ ", " ~ add ~ ", " ~ nothing ~ ")",
        weighted ~ " / (" ~ weighted ~ " + oddsmith_vote.goods)"
    )) }}
{% endmacro %}
