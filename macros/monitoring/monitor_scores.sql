{# Rows are counted by whole score in one scan, and every figure is read from those counts. #}
{% macro monitor_scores(relation, card, group_by=none, target=none, baseline=none, bands=10, weight=none, baseline_weight=none, event=1, non_event=0, early=none, split=none, by_segment=none) %}
    {% set model = oddsmith.read_model(card) or card %}
    {% set relation, split = oddsmith._with_split(relation, model, split if target else false) %}
    {% if by_segment or (by_segment is none and oddsmith._segment_group(model, group_by)) %}
        {{ return(oddsmith._monitor_each_segment(relation, model, {
            "group_by": group_by, "target": target, "baseline": baseline, "bands": bands, "weight": weight, "baseline_weight": baseline_weight,
            "event": event, "non_event": non_event, "early": early, "split": split or false,
        })) }}
    {% endif %}
    {% set by = oddsmith._grouping(group_by) %}
    {% set rows = oddsmith.identifier("rows") %}
    {% set terms = dict(by.terms, members=oddsmith._row_weight(weight)) %}
    {% set is_fraction = oddsmith._is_fraction(model) %}
    {% do oddsmith._refuse_fraction(model, "the AUC of an early outcome") if early %}
    {% do terms.update({"outcome": "cast(null as integer)" if target is none or is_fraction else oddsmith.outcome(target, event, non_event)}) %}
    {% do terms.update(early_outcome=oddsmith.outcome(early)) if early %}
    {% set is_kept = "not " ~ oddsmith._in_sample(split) if split and oddsmith.identifier(split) not in oddsmith._identifiers(group_by) else none %}
    {% for name in ("outcome", "early_outcome") if is_kept and name in terms %}
        {% do terms.update({name: "case when " ~ is_kept ~ " then " ~ terms[name] ~ " end"}) %}
    {% endfor %}
    {% set outcomes = "outcome, early_outcome" if early else "outcome" %}
    {% set mean_score = oddsmith._ratio("sum(members * score)", "sum(members)") %}
    {% set counts %}
        (
            select
                {{ by.prefix }} {{ outcomes }},
                oddsmith_score as score,
                0 - oddsmith_score as risk,
                sum(members) as members,
                least(1, sum(members * oddsmith_probability) / sum(members)) as probability
            from {{ oddsmith._with_scores(relation, model, terms) }} as scored
            where members > 0
            group by {{ by.prefix }} {{ outcomes }}, oddsmith_score
        )
    {% endset %}
    with
        monitored as (select * from {{ oddsmith._reused(counts) }} as counts),

        old_scores as (
            select *
            from
                {{ oddsmith._reused(oddsmith._baseline_scores(model, baseline, baseline_weight)) }}
                as counts
        ),

        joined as (
            select
                stability.*,
                mean_score,
                mean_probability,
                {% if is_fraction %}
                    measured.{{ rows }} as outcomes,
                    measured.events,
                    mean_prediction as predicted_rate,
                    mean_target as bad_rate,
                    std_error,
                    rmse,
                    r_squared,
                    capture_ratio,
                {% else %} outcomes, events, predicted_rate, bad_rate,
                {% endif %}
                jeffreys_p,
                {% if early %} early_outcomes, early_events, early_auc, early_ks, {% endif %}
                auc,
                ks
            from
                (
                    {{ oddsmith.psi("monitored", "score", "old_scores", bands, "members", by.names, "members") }}
                ) as stability
                {{ oddsmith._join_groups("monitored", by, {"mean_score": mean_score}) }}
            left join
                {{ oddsmith._outcome_summary("monitored", by, oddsmith._sampling_of(model.fit if model.fit is defined else none, weight)) }}
                as summary
                on {{ oddsmith._same_groups("stability", "summary", by) }}
            {% if is_fraction %}
                    {% set kept = "(select * from " ~ oddsmith._unaliased(relation) ~ " as source where " ~ is_kept ~ ")" if is_kept else relation %}
                {# Errors need every row's own target, so these come from a second scan. #}
                left join
                    {{ oddsmith._measured_fraction(kept, model, target, weight, by.terms) }}
                    as measured
                    on {{ oddsmith._same_groups("stability", "measured", by) }}
            {% endif %}
            {% if early %}
                left join
                    (
                        select
                            {{ by.prefix }} {{ rows }} as early_outcomes,
                            events as early_events,
                            auc as early_auc,
                            ks as early_ks
                        from
                            (
                                {{ oddsmith.performance("monitored", "early_outcome", "risk", none, "members", by.names) }}
                            ) as performance
                    ) as early_summary
                    on {{ oddsmith._same_groups("stability", "early_summary", by) }}
            {% endif %}
        )

    select
        {{ by.output }}
        {{ oddsmith._as_count(rows, weight) }} as {{ rows }},
        psi,
        mean_score,
        mean_score - (select {{ mean_score }} from old_scores) as score_shift,
        mean_probability,
        {{ oddsmith._as_count("outcomes", weight) }} as outcomes,
        {{ oddsmith._as_count("events", weight or is_fraction or none) }} as events,
        auc,
        ks,
        predicted_rate,
        bad_rate,
        jeffreys_p {{ ", std_error, rmse, r_squared, capture_ratio" if is_fraction }}
        {# The model predicts another outcome, so this one tests its ranking and not its level. #}
        {% if early %}
            ,
            {{ oddsmith._as_count("early_outcomes", weight) }} as early_outcomes,
            {{ oddsmith._as_count("early_events", weight) }} as early_events,
            {{ oddsmith._ratio("early_events", "early_outcomes") }} as early_rate,
            early_auc,
            early_ks
        {% endif %}
    from joined {{ by.order }}
{% endmacro %}
