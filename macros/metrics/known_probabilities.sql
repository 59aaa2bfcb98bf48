{# `known_predictions` for the metrics that need a probability. Any other number stops the query. #}
{% macro known_probabilities(relation, target, prediction, weight, group_by, event, non_event) %}
    {% set opening = oddsmith.text('Prediction "' ~ prediction ~ '" holds ') %}
    {% set advice = oddsmith.text(", but this metric needs a probability from 0 to 1.") %}
    (
        select
            {{ oddsmith.grouping(group_by).prefix }}
            case
                when risk < 0 or risk > 1
                then
                    {{ oddsmith.fail(opening ~ " || " ~ oddsmith.as_text("risk") ~ " || " ~ advice) }}
                else risk
            end as risk,
            bads,
            goods
        from
            {{ oddsmith.known_predictions(relation, target, prediction, weight, group_by, "bad", event, non_event) }}
            as known
    )
{% endmacro %}
