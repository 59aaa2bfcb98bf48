{% macro pair_counts(relation, target, prediction, weight=none, group_by=none, higher_is="bad", event=1, non_event=0) %}
    {% set by = oddsmith._grouping(group_by) %}
    {% set known = oddsmith._known_predictions(relation, target, prediction, weight, group_by, higher_is, event, non_event) %}
    with
        counts as (
            select
                {{ by.prefix }} {{ oddsmith._as_number("sum(bads + goods)") }} as n,
                {{ oddsmith._as_number("sum(bads)") }} * sum(goods) as pairs,
                sum(bads * (goods_so_far - goods_tied)) as concordant,
                sum(goods * (bads_so_far - bads_tied)) as discordant,
                sum(bads * goods_tied) as tied
            from
                (
                    {{ oddsmith._running_totals(known, by, ties=true, merged=true) }}
                ) as running {{ by.group }}
        )

    select
        {{ by.output }}
        {% for name in ("pairs", "concordant", "discordant", "tied") %}
            {{ oddsmith._as_count(name, weight) }} as {{ name }},
        {% endfor %}
        {{ oddsmith._ratio("concordant - discordant", "pairs") }} as somers_d,
        {{ oddsmith._ratio("concordant - discordant", "concordant + discordant") }} as gamma,
        case
            when pairs > 0 and n > 1 then (concordant - discordant) / (n * (n - 1) / 2)
        end as tau_a,
        {{ oddsmith._ratio("concordant + tied / 2", "pairs") }} as c
    from counts {{ by.order }}
{% endmacro %}
