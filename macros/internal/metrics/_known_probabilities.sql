{# `known_predictions` for the metrics that need a probability. Any other number stops the query. #}
{% macro _known_probabilities(relation, target, prediction, weight, group_by, event, non_event) %}
    {% set opening = oddsmith._text('Prediction "' ~ prediction ~ '" holds ') %}
    {% set advice = oddsmith._text(", but this metric needs a probability from 0 to 1.") %}
    (
        select
            {{ oddsmith._grouping(group_by).prefix }}
            case
                when risk < 0 or risk > 1
                then
                    {{ oddsmith._fail(opening ~ " || " ~ oddsmith.as_text("risk") ~ " || " ~ advice) }}
                else risk
            end as risk,
            bads,
            goods
        from
            {{ oddsmith._known_predictions(relation, target, prediction, weight, group_by, "bad", event, non_event) }}
            as known
    )
{% endmacro %}
