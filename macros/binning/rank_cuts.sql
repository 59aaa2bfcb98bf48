{#
    The cuts of at most `bins` rank bins. Equal values share the bin of their middle rank, so a
    cut is always a value in the data. With no more values than bins, each has its own.
#}
{% macro rank_cuts(relation, value, bins, weight) %}
    with
        counted as (
            select {{ value }} as x, sum({{ weight }}) as members
            from {{ relation }} as source
            where {{ oddsmith.finite(value) }} is not null
            group by 1
            having sum({{ weight }}) > 0
        ),

        ranked as (
            select
                x,
                case
                    when count(*) over () <= {{ bins | int }}
                    then row_number() over (order by x)
                    else
                        floor(
                            (2 * sum(members) over (order by x) - members)
                            * {{ bins | int }}
                            / {{ oddsmith.as_number("2 * sum(members) over ()") }}
                        )
                end as rank_bin
            from counted
        ),

        tops as (select max(x) as cut from ranked group by rank_bin)

    select cut
    from tops
    where cut < (select max(cut) from tops)
{% endmacro %}
