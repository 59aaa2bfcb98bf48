{#
    What every metric reads: the groups, `risk` (higher is worse; NULL if missing or NaN), and the
    row's weight under `bads`, `goods` or `unknown`.
#}
{% macro _predictions(relation, target, prediction, weight, group_by, higher_is, event, non_event, score=none) %}
    {% if higher_is not in ("bad", "good") %}
        {{ exceptions.raise_compiler_error("higher_is must be 'bad' (a probability) or 'good' (a score), not " ~ higher_is ~ ".") }}
    {% endif %}
    {% set risk = ("-" if higher_is == "good" else "") ~ oddsmith._as_number(oddsmith.identifier(prediction)) %}
    {% set by = oddsmith._grouping(group_by) %}
    select
        {{ by.prefix }}
        case when {{ oddsmith._is_value("risk") }} then risk end as risk,
        {% if score %} score_risk, {% endif %}
        case when outcome = 1 then weight else 0 end as bads,
        case when outcome = 0 then weight else 0 end as goods,
        case when outcome is null then weight else 0 end as unknown_outcomes
    from
        (
            select
                {{ by.input }}
                {{ risk }} as risk,
                {% if score %} -{{ oddsmith.identifier(score) }} as score_risk, {% endif %}
                {{ oddsmith.outcome(target, event, non_event) }} as outcome,
                {{ oddsmith._row_weight(weight, oddsmith.outcome(target, event, non_event)) }}
                as weight
            from {{ oddsmith._unaliased(relation) }} as source {{ oddsmith._computed_once() }}
        ) as labelled
{% endmacro %}
