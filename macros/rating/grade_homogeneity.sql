{#
    Each segment against the rest of its grade, by the likelihood ratio (G) test. A z-test would
    take two bads in a small segment of a safe grade for certain proof. Sampling goods and bads at
    their own rates leaves an odds ratio as it is, so the test counts the sampled rows.
#}
{% macro grade_homogeneity(relation, target, segment, probability="probability", scale=none, weight=none, group_by=none, event=1, non_event=0, card=none, score="score", sampling=none) %}
    {% set by = oddsmith._grouping(group_by) %}
    {% set columns = oddsmith._as_list(group_by) + [segment] %}
    {% set own = "group_" ~ columns | length %}
    {% set whole = "over (partition by " ~ by.prefix ~ "place)" %}
    {% set a_bad, a_good = oddsmith._design_effect(sampling, 0), oddsmith._design_effect(sampling, 1) %}
    {% set terms = [] %}
    {% for cell, beside, below in ("abc", "bad", "cda", "dcb") %}
        {% set expected = "(" ~ cell ~ " + " ~ beside ~ ") * (" ~ cell ~ " + " ~ below ~ ") / (a + b + c + d)" %}
        {% do terms.append("case when " ~ cell ~ " > 0 then " ~ cell ~ " * ln(" ~ cell ~ " / (" ~ expected ~ ")) else 0 end") %}
    {% endfor %}
    with
        against_the_rest as (
            select
                counts.*,
                sum(bads) {{ whole }} - bads as other_bads,
                sum(goods) {{ whole }} - goods as other_goods
            from
                {{ oddsmith._grade_counts(relation, target, probability, scale, weight, columns, event, non_event, card, score) }}
                as counts
            where bads + goods > 0
        ),

        sampled as (
            select
                against_the_rest.*,
                bads / {{ a_bad }} as a,
                goods / {{ a_good }} as b,
                other_bads / {{ a_bad }} as c,
                other_goods / {{ a_good }} as d
            from against_the_rest
        ),

        tested as (
            select
                sampled.*,
                case
                    when
                        least(a + b, c + d) >= {{ oddsmith._least_tested() }}
                        and least(a + c, b + d) > 0
                    then sign(a * d - b * c) * sqrt(2 * abs({{ terms | join(" + ") }}))
                end as z
            from sampled
        )

    select
        {{ by.output }} {{ oddsmith._grade_name("place", scale) }} as grade,
        {{ own }} as {{ oddsmith.identifier(segment) }},
        {{ oddsmith._as_count("bads + goods", weight) }} as outcomes,
        {{ oddsmith._as_count("bads", weight) }} as events,
        bads / (bads + goods) as bad_rate,
        {{ oddsmith._as_count("other_bads + other_goods", weight) }} as other_outcomes,
        {{ oddsmith._ratio("other_bads", "other_bads + other_goods") }} as other_bad_rate,
        z,
        {{ oddsmith._normal_tail("z") }} as p_value
    from tested
    order by {{ by.order_prefix }} place, {{ own }} nulls last
{% endmacro %}
