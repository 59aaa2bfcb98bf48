{# The latest time from which on there is at least `share` of the weight. Equal times stay together. #}
{% macro latest_share(relation, time, weight, share) %}
    with
        periods as (
            select {{ time }} as moment, sum({{ oddsmith._row_weight(weight) }}) as members
            from {{ oddsmith._unaliased(relation) }} as source
            group by 1
        ),

        running as (
            select
                moment,
                {{ oddsmith._ratio("sum(members) over (order by moment desc)", "sum(members) over ()") }}
                as later
            from periods
        )

    select max(moment) as first_time
    from running
    where later >= {{ oddsmith._number(share) }}
{% endmacro %}
