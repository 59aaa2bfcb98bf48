{% macro policy_counts(relation, policy, accept=none, refer=none, score="score", unseen=none, target=none, weight=none, group_by=none, event=1, non_event=0) %}
    {% set by, rules = oddsmith._grouping(group_by), oddsmith._policy_rules(policy) %}
    {% set checks = oddsmith._policy_checks(rules, accept, refer, score, unseen) %}
    {% set outcome = "cast(null as integer)" if target is none else oddsmith.outcome(target, event, non_event) %}
    {% set terms = dict(by.terms, decider=oddsmith._deciding_check(checks, "step", 0)) %}
    {% set flags, listed = {"decline": ["0"], "refer": ["0"]}, [] %}
    {% for check in checks %}
        {% do terms.update({"applies_" ~ check.step: "case when " ~ check.applies ~ " then 1 else 0 end"}) %}
        {% do flags.get(check.action, []).append("applies_" ~ check.step) %}
        {% do listed.append([check.step, check.name, check.action, check.code, check.is_rare | int]) %}
    {% endfor %}
    {% set keys = terms | list | join(", ") %}
    {% do terms.update(outcome=outcome, members=oddsmith._row_weight(weight)) %}
    with
        {# The one scan: applicants who meet the same checks are counted together. #}
        patterns as (
            select
                {{ keys }},
                sum(members) as members,
                sum(case when outcome is null then 0 else members end) as outcomes,
                sum(case when outcome = 1 then members else 0 end) as events
            from
                {{ oddsmith._select_terms(oddsmith._with_rules(relation, rules), terms) }} as judged
            group by {{ keys }}
        ),

        paired as (
            select
                patterns.*,
                checks.*,
                case
                    step
                    {% for check in checks %}
                        when {{ check.step }} then applies_{{ check.step }}
                    {% endfor %}
                end as applies,
                case
                    when decider <> step
                    then 0
                    when verdict = 'decline' and {{ oddsmith._sum_of(flags.decline) }} > 1
                    then 0
                    when verdict = 'refer' and {{ oddsmith._sum_of(flags.refer) }} > 1
                    then 0
                    else 1
                end as is_alone
            from patterns
            cross join
                {{ oddsmith._select_rows({"step": "integer", "label": "text", "verdict": "text", "code": "text", "is_rare": "integer"}, listed) }}
                as checks
        )

    select
        {{ by.output }} label as {{ oddsmith.identifier("rule") }},
        verdict as {{ oddsmith.identifier("action") }},
        code,
        {{ oddsmith._as_count("sum(members * applies)", weight) }} as applies_to,
        {{ oddsmith._as_count("sum(case when decider = step then members end)", weight) }}
        as decides,
        {{ oddsmith._as_count("sum(members * is_alone)", weight) }} as alone,
        {{ oddsmith._ratio("sum(members * is_alone)", "sum(members)") }} as alone_share,
        {{ oddsmith._as_count("sum(outcomes * is_alone)", weight) }} as alone_outcomes,
        {{ oddsmith._ratio("sum(events * is_alone)", "sum(outcomes * is_alone)") }}
        as alone_bad_rate
    from paired
    group by {{ by.prefix }} step, label, verdict, code, is_rare
    having is_rare = 0 or sum(members * applies) > 0
    order by {{ by.order_prefix }} step
{% endmacro %}
