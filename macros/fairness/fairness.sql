{#
    The default reference is the most approved of the groups that are large enough to mean something:
    2% of the rows, and 100 rows or a fifth of them. Failing any, it is the largest group.
#}
{% macro fairness(relation, group, cutoff, target=none, score="score", probability="probability", reference=none, weight=none, group_by=none, higher_is="good", event=1, non_event=0, sampling=none) %}
    {% set segments = oddsmith._as_list(group_by) %}
    {% set within, by = oddsmith._grouping(segments), oddsmith._grouping(segments + [group]) %}
    {% set own = by.names[-1] %}
    {% set approved = "case when " ~ oddsmith._approved(cutoff, higher_is) ~ " then members else 0 end" %}
    {% set carried = {"probability": oddsmith._checked_probability(probability, score)} %}
    {% set pooled = "(approved + reference_approved) / (members + reference_members)" %}
    {% set variance = pooled ~ " * (1 - " ~ pooled ~ ") * (1 / members + 1 / reference_members) * " ~ oddsmith._design_effect(sampling, 1) %}
    with
        applicants as (
            select applications.*, case when bads > 0 then 1 when goods > 0 then 0 end as outcome
            from
                {{ oddsmith._applications(relation, target, score, weight, segments + [group], higher_is, event, non_event, carried) }}
                as applications
            where members > 0
        ),

        counted as (
            select
                {{ by.prefix }}
                {{ oddsmith._as_number("sum(members)") }} as members,
                {{ oddsmith._as_number("sum(" ~ approved ~ ")") }} as approved,
                sum(sum(members)) over ({{ within.partition }}) as everyone,
                sum(bads + goods) as outcomes,
                sum(bads) as events,
                {{ oddsmith._confusion_counts(cutoff, higher_is, weight) }}
            from applicants {{ by.group }}
        ),

        marked as (
            select
                counted.*,
                {% if reference is none %}
                    {{ own }} is not null
                    and 1 = row_number() over (
                        {{ within.partition }}
                        order by
                            case when {{ own }} is null then 1 else 0 end,
                            case
                                when
                                    members >= greatest(0.02 * everyone, least(100, 0.2 * everyone))
                                then approved / members
                                else -1
                            end desc,
                            members desc,
                            {{ own }}
                    )
                {% elif reference is string %}
                    coalesce({{ oddsmith.as_text(own) }} = {{ oddsmith._text(reference) }}, false)
                {% else %} coalesce({{ own }} = {{ oddsmith._literal(reference) }}, false)
                {% endif %} as is_reference
            from counted
        ),

        compared as (
            select
                marked.*
                {% for name in ("members", "approved") %}
                    ,
                    max(case when is_reference then {{ name }} end) over (
                        {{ within.partition }}
                    ) as reference_{{ name }}
                {% endfor %}
            from marked
        ),

        joined as (
            select
                compared.*,
                predicted_rate,
                jeffreys_p,
                auc,
                {{ oddsmith._ratio("approved / members - reference_approved / reference_members", "sqrt(" ~ variance ~ ")") }}
                as z
            from compared
            left join
                {{ oddsmith._outcome_summary("applicants", by, sampling) }} as summary
                on {{ oddsmith._same_groups("compared", "summary", by) }}
        )

    select
        {{ by.output }} is_reference,
        {{ oddsmith._as_count("members", weight) }} as {{ oddsmith.identifier("rows") }},
        {{ oddsmith._as_count("approved", weight) }} as approved,
        approved / members as approval_rate,
        {{ oddsmith._ratio("approved / members", "reference_approved / reference_members") }}
        as adverse_impact_ratio,
        case when not is_reference then {{ oddsmith._normal_tail("z") }} end as approval_p,
        {{ oddsmith._as_count("outcomes", weight) }} as outcomes,
        {{ oddsmith._as_count("events", weight) }} as events,
        {{ oddsmith._ratio("fp", "fp + tn") }} as false_positive_rate,
        {{ oddsmith._ratio("fn", "fn + tp") }} as false_negative_rate,
        auc,
        predicted_rate,
        {{ oddsmith._ratio("events", "outcomes") }} as bad_rate,
        jeffreys_p
    from joined {{ by.order }}
{% endmacro %}
