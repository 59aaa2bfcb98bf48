{# Rows are counted by whole score in one scan, and every figure is read from those counts. #}
{% macro monitor_scores(relation, card, group_by=none, target=none, baseline=none, bands=10, weight=none, baseline_weight=none, event=1, non_event=0) %}
    {% set model = oddsmith.read_model(card) or card %}
    {% set by = oddsmith._grouping(group_by) %}
    {% set rows = oddsmith.identifier("rows") %}
    {% set terms = dict(zip(by.names, oddsmith._identifiers(group_by)), members=oddsmith._row_weight(weight)) %}
    {% do terms.update({"outcome": "cast(null as integer)" if target is none else oddsmith.outcome(target, event, non_event)}) %}
    with
        monitored as (
            select
                {{ by.prefix }} outcome,
                oddsmith_score as score,
                0 - oddsmith_score as risk,
                sum(members) as members,
                least(1, sum(members * oddsmith_probability) / sum(members)) as probability
            from {{ oddsmith._with_scores(relation, model, terms) }} as scored
            where members > 0
            group by {{ by.prefix }} outcome, oddsmith_score
        ),

        old_scores as (
            select *
            from {{ oddsmith._baseline_scores(model, baseline, baseline_weight) }} as counts
        ),

        means as (
            select
                {{ by.prefix }} {{ oddsmith._ratio("sum(members * score)", "sum(members)") }}
                as mean_score
            from monitored {{ by.group }}
        ),

        joined as (
            select
                stability.*,
                mean_score,
                mean_probability,
                outcomes,
                events,
                predicted_rate,
                bad_rate,
                jeffreys_p,
                auc,
                ks
            from
                (
                    {{ oddsmith.psi("monitored", "score", "old_scores", bands, "members", by.names, "members") }}
                ) as stability
            left join means on {{ oddsmith._same_groups("stability", "means", by) }}
            left join
                {{ oddsmith._outcome_summary("monitored", by, oddsmith._sampling_of(model.fit if model.fit is defined else none, weight)) }}
                as summary
                on {{ oddsmith._same_groups("stability", "summary", by) }}
        )

    select
        {{ by.output }}
        {{ oddsmith._as_count(rows, weight) }} as {{ rows }},
        psi,
        mean_score,
        mean_score - (
            select {{ oddsmith._ratio("sum(members * score)", "sum(members)") }} from old_scores
        ) as score_shift,
        mean_probability,
        {{ oddsmith._as_count("outcomes", weight) }} as outcomes,
        {{ oddsmith._as_count("events", weight) }} as events,
        auc,
        ks,
        predicted_rate,
        bad_rate,
        jeffreys_p
    from joined {{ by.order }}
{% endmacro %}
