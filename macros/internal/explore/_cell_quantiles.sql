{#
    A query for the `quantiles` (name: probability) of each column and class, from the CTEs `merged`,
    `slots` and `extents` of `merged_statistics`. Only the slots that hold a quantile have their
    cells sorted.

    A quantile is the mean of the sorted values over one row's width, starting at (n - 1) * p. With
    whole weights that is R's default, type 7; if a value weighs less than 1, so does that row.
#}
{% macro _cell_quantiles(by, quantiles) %}
    {% set places = zip(range(1, quantiles | length + 1), quantiles.values()) | list %}
    {% set wanted = oddsmith._select_rows({"place": "integer", "probability": "number"}, places) %}
    with

        holders as (
            select
                {% for key in by.names %} {{ key }} as held_{{ key }}, {% endfor %}
                risk as held_slot,
                place,
                unit,
                (n - unit) * probability as first_row,
                members_so_far - members as members_before
            from
                ({{ oddsmith._sorted_totals("slots", by, ["members"]) }}) as running
                {{ oddsmith._with_statistics(by, ["n", "unit"], "extents") }}
            cross join {{ wanted }} as wanted
            where
                members_so_far > (n - unit) * probability
                and members_so_far - members < (n - unit) * probability + unit
        ),

        nearby as (
            select {{ by.prefix }} slot, risk, members, place, unit, first_row, members_before
            from merged
            inner join
                holders on slot = held_slot
                {% for key in by.names %}
                    and {{ oddsmith._same_value(key, "held_" ~ key) }}
                {% endfor %}
        ),

        overlapping as (
            select
                {{ by.prefix }} place,
                risk,
                least(members_before + members_so_far, first_row + unit)
                - greatest(members_before + members_so_far - members, first_row) as overlap
            from
                (
                    {{ oddsmith._sorted_totals("nearby", oddsmith._grouping(none, by.names + ["place", "slot"]), ["members"]) }}
                ) as running
        ),

        interpolated as (
            select
                {{ by.prefix }} place,
                case
                    when min(risk) = max(risk)
                    then min(risk)
                    else sum(risk * overlap) / sum(overlap)
                end as quantile
            from overlapping
            where overlap > 0
            group by {{ by.prefix }} place
        )

    select
        {{ by.names | join(", ") }}
        {% for name in quantiles %}
            , max(case when place = {{ loop.index }} then quantile end) as {{ name }}
        {% endfor %}
    from interpolated {{ by.group }}
{% endmacro %}
