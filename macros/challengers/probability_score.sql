{# A challenger's score for a probability. Halves round up, as a scorecard's points do. #}
{% macro probability_score(model, probability) %}
    {% set exact = oddsmith.scaled_log_odds(model, oddsmith.probability_log_odds(probability)) %}
    {{ return("cast(floor(" ~ exact ~ " + " ~ oddsmith.number(0.5) ~ ") as bigint)") }}
{% endmacro %}
