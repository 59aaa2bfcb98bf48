{#
    Rows with one score differ a little in probability. With a card, the grade is therefore that of
    the probability which the score stands for on its scale, and one score has one grade.
#}
{% macro grade(probability=none, scale=none, card=none, score="score") %}
    {% set limits = oddsmith.master_scale(scale) %}
    {% set ranges = zip(limits.values(), oddsmith._literals(limits)) | list %}
    {% set model = oddsmith.read_model(card) %}
    {% do oddsmith._needs_loan_risk(model, "risk grades") %}
    {% if model %}
        {# A millionth of a point keeps a score that lies on a limit in the better grade, on every engine. #}
        {% set log_odds = "((" ~ oddsmith._number(model.fit.scale_offset | float - 0.000001) ~ " - "
            ~ oddsmith._as_number(oddsmith.identifier(score)) ~ ") / " ~ oddsmith._number(model.fit.scale_factor) ~ ")" %}
        {% set value = "case when " ~ oddsmith.identifier(score) ~ " is not null then " ~ oddsmith._logistic(log_odds) ~ " end" %}
    {% elif card is not none %} {% set value = oddsmith.probability(card) %}
    {% elif probability is none %}
        {{ exceptions.raise_compiler_error("grade needs card=ref('your_card'), so that one score has one grade, as in decisions. To grade a column of probabilities instead, name it: probability='probability'.") }}
    {% else %} {% set value = oddsmith._checked_probability(probability, probability) %}
    {% endif %}
    {{ return(oddsmith._range_case("(" ~ value ~ ")", "number", ranges, "null")) }}
{% endmacro %}
