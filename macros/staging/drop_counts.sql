{% macro drop_counts(relation, rules, target=none, event=1, non_event=0) %}
    {% set listed = zip(range(1, rules | length + 1), rules) | list %}
    {% set outcome = oddsmith.outcome(target, event, non_event) if target else "cast(null as integer)" %}
    with
        judged as (
            select {{ oddsmith._first_broken_rule(rules) }} as rule, {{ outcome }} as outcome
            from {{ oddsmith._unaliased(relation) }} as source
        ),

        counted as (
            select
                rule,
                count(*) as dropped,
                {{ oddsmith._ratio("sum(outcome)", "count(outcome)") }} as bad_rate
            from judged
            group by rule
        )

    select
        rules.step,
        rules.rule,
        coalesce(counted.dropped, 0) as dropped,
        cast(
            (select coalesce(sum(dropped), 0) from counted)
            - sum(coalesce(counted.dropped, 0)) over (order by rules.step) as bigint
        ) as remaining {{ ", bad_rate" if target }}
    from {{ oddsmith._select_rows({"step": "integer", "rule": "text"}, listed) }} as rules
    left join counted on rules.rule = counted.rule
    order by rules.step
{% endmacro %}
