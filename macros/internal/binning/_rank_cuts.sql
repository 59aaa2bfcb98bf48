{#
    The cuts of at most `bins` rank bins. Equal values share the bin of their middle rank, so a
    cut is always a value in the data. With no more values than bins, each has its own.
#}
{% macro _rank_cuts(relation, value, bins, weight) %}
    {% set by = oddsmith._grouping(none) %}
    with
        counted as (
            select {{ value }} as risk, sum({{ weight }}) as members, 1 as distinct_values
            from {{ oddsmith._unaliased(relation) }} as source
            where {{ oddsmith._finite(value) }} is not null and {{ weight }} > 0
            group by 1
        ),

        ranked as (
            select
                risk as x,
                case
                    when all_values <= {{ bins | int }}
                    then distinct_values_so_far
                    else
                        floor((2 * members_so_far - members) * {{ bins | int }} / (2 * all_members))
                end as rank_bin
            from
                (
                    {{ oddsmith._running_totals("counted", by, ["members", "distinct_values"], merged=true) }}
                ) as running
                {{ oddsmith._join_groups("counted", by, {"all_values": "count(*)", "all_members": "sum(members)"}) }}
        ),

        tops as (select max(x) as cut from ranked group by rank_bin)

    select cut
    from tops
    where cut < (select max(cut) from tops)
{% endmacro %}
