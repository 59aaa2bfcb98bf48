{# A challenger's score for a probability. Halves round up, as a scorecard's points do. #}
{% macro _probability_score(model, probability) %}
    {% set exact = oddsmith._scaled_log_odds(model, oddsmith._probability_log_odds(probability)) %}
    {{ return("cast(floor(" ~ exact ~ " + " ~ oddsmith._number(0.5) ~ ") as bigint)") }}
{% endmacro %}
