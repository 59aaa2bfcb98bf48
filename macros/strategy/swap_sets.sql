{% macro swap_sets(relation, champion, challenger, cutoff, challenger_cutoff=none, target=none, weight=none, group_by=none, higher_is="good", event=1, non_event=0, challenger_higher_is=none, policy=none) %}
    {% set ruled, rival_is = oddsmith._knocked_out(relation, policy), challenger_higher_is or higher_is %}
    {% if rival_is not in ("bad", "good") %}
        {{ exceptions.raise_compiler_error("higher_is must be 'bad' (a probability) or 'good' (a score), not " ~ rival_is ~ ".") }}
    {% endif %}
    {% do oddsmith._approved(challenger_cutoff, higher_is) if challenger_cutoff is not none %}
    {% set by = oddsmith._grouping(group_by) %}
    {% set rival = oddsmith._on_user_scale(oddsmith._as_number(oddsmith.identifier(challenger)), rival_is) %}
    {% set carried = {"rival": "case when " ~ ruled.condition ~ " then null else nullif(" ~ rival ~ ", " ~ oddsmith._number("nan") ~ ") end"} %}
    with
        judged as (
            select
                {{ by.prefix }} rival,
                bads,
                goods,
                members,
                case when {{ oddsmith._approved(cutoff, higher_is) }} then 1 else 0 end as approved
            from
                {{ oddsmith._reused(oddsmith._applications(ruled.relation, target, champion, weight, group_by, higher_is, event, non_event, carried, ruled.condition)) }}
                as applications
            where members > 0
        ),

        limits as (
            {% if challenger_cutoff is none %}
                {% set by_rival = "(select rival as risk, sum(members) as members from judged where rival is not null group by rival)" %}
                select max(risk) as rival_limit
                from
                    (
                        {{ oddsmith._running_totals(by_rival, oddsmith._grouping(none), ["members"], merged=true) }}
                    ) as running
                where
                    members_so_far - members
                    < (select sum(members * approved) from judged) * (1 - 1e-12)
            {% else %}
                select
                    {{ oddsmith._on_user_scale(oddsmith._number(challenger_cutoff), rival_is) }}
                    as rival_limit
            {% endif %}
        ),

        counted as (
            select
                {{ by.prefix }} rival_limit,
                cell,
                sum(members) as members,
                sum(bads) as bads,
                sum(goods) as goods
            from
                (
                    select
                        judged.*,
                        rival_limit,
                        approved + case when rival <= rival_limit then 2 else 0 end as cell
                    from judged
                    cross join limits
                ) as placed
            group by {{ by.prefix }} rival_limit, cell
        ),

        {# An empty set is shown too. #}
        sets as (
            select
                {{ by.prefix }} rival_limit,
                own_cell,
                swap_set,
                {% for name in ("members", "bads", "goods") %}
                    sum(case when cell = own_cell then {{ name }} else 0 end) as {{ name }},
                {% endfor %}
                sum(members) as applicants
            from counted
            cross join
                (
                    values (3, 'both approve'), (2, 'swap in'), (1, 'swap out'), (0, 'both decline')
                ) as cells(own_cell, swap_set)
            group by {{ by.prefix }} rival_limit, own_cell, swap_set
        )

    select
        {{ by.output }} swap_set,
        {{ oddsmith._as_count("members", weight) }} as {{ oddsmith.identifier("rows") }},
        {{ oddsmith._ratio("members", "applicants") }} as share,
        {{ oddsmith._as_count("bads + goods", weight) }} as outcomes,
        {{ oddsmith._as_count("bads", weight) }} as events,
        {{ oddsmith._ratio("bads", "bads + goods") }} as bad_rate,
        {{ oddsmith._on_user_scale("rival_limit", rival_is) }} as challenger_cutoff
    from sets
    order by {{ by.order_prefix }} own_cell desc
{% endmacro %}
