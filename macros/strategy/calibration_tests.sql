{#
    Both tests are the chance of so many bads or more. The binomial one is a beta probability
    too: P(at least k of n) = P(Beta(k, n - k + 1) <= p).
#}
{% macro calibration_tests(relation, target, probability="probability", scale=none, weight=none, group_by=none, event=1, non_event=0, card=none, score="score", sampling=none) %}
    {% set by = oddsmith._grouping(group_by) %}
    {% set carried = {
        "checked": oddsmith._checked_probability(probability, probability),
        "grade": oddsmith.as_text("null") if scale is none else oddsmith.grade(probability, scale, card, score),
    } %}
    {% set inflation = oddsmith._design_effect(sampling, "predicted_rate") %}
    {% set columns = by.prefix ~ "grade, members, bads, goods, mean_probability, predicted_rate, share" %}
    with
        graded as (
            select
                {{ by.prefix }} grade,
                {{ oddsmith._as_number("sum(members)") }} as members,
                {{ oddsmith._as_number("sum(bads)") }} as bads,
                {{ oddsmith._as_number("sum(goods)") }} as goods,
                sum(members * checked) / sum(members) as mean_probability,
                {{ oddsmith._ratio("sum((bads + goods) * checked)", "sum(bads + goods)") }}
                as predicted_rate,
                {{ oddsmith._ratio("sum(members)", "sum(sum(members)) over (" ~ by.partition ~ ")") }}
                as share
            from
                {{ oddsmith._applications(relation, target, probability, weight, group_by, "bad", event, non_event, carried) }}
                as applications
            where risk is not null and members > 0
            group by {{ by.prefix }} grade
        ),

        shaped as (
            select
                graded.*,
                least(greatest(predicted_rate, 1e-250), {{ oddsmith._number(1 - 1e-16) }}) as x,
                case when bads > 0 then bads / {{ inflation }} else 1 end as exact_a,
                goods / {{ inflation }} + 1 as exact_b,
                bads / {{ inflation }} + 0.5 as jeffreys_a,
                goods / {{ inflation }} + 0.5 as jeffreys_b
            from graded
        )

    select
        {{ by.output }} {{ "grade," if scale is not none }}
        {{ oddsmith._as_count("members", weight) }} as {{ oddsmith.identifier("rows") }},
        share,
        mean_probability,
        {{ oddsmith._as_count("bads + goods", weight) }} as outcomes,
        {{ oddsmith._as_count("bads", weight) }} as events,
        predicted_rate,
        {{ oddsmith._ratio("bads", "bads + goods") }} as bad_rate,
        case
            when bads > 0
            then {{ oddsmith._beta_cdf("x", "exact_a", "exact_b") }}
            when goods > 0
            then 1
        end as binomial_p,
        case
            when bads + goods > 0 then {{ oddsmith._beta_cdf("x", "jeffreys_a", "jeffreys_b") }}
        end as jeffreys_p
    from shaped
    cross join {{ oddsmith._beta_nodes() }}
    group by {{ columns }}
    order by {{ by.order_prefix }} mean_probability
{% endmacro %}
