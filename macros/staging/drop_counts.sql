{% macro drop_counts(relation, rules) %}
    with
        judged as (
            select {{ oddsmith._first_broken_rule(rules) }} as rule
            from {{ oddsmith._unaliased(relation) }} as source
        ),

        counted as (select rule, count(*) as dropped from judged group by rule),

        rules as (
            {% for name in rules %}
                select {{ loop.index }} as step, {{ oddsmith._text(name) }} as rule
                {% if not loop.last %}
                    union all
                {% endif %}
            {% else %}select 0 as step, {{ oddsmith.as_text("null") }} as rule where false
            {% endfor %}
        )

    select
        rules.step,
        rules.rule,
        coalesce(counted.dropped, 0) as dropped,
        cast(
            (select coalesce(sum(dropped), 0) from counted)
            - sum(coalesce(counted.dropped, 0)) over (order by rules.step) as bigint
        ) as remaining
    from rules
    left join counted on rules.rule = counted.rule
    order by rules.step
{% endmacro %}
