{# An expression for the place of the row's grade on the scale, from 1 for the safest. #}
{% macro _grade_place(probability, scale, card, score) %}
    {% do oddsmith._needs_loan_risk(card, "a rating") %}
    {% set limits = oddsmith.master_scale(scale).values() %}
    {% set numbered = dict(zip(range(1, limits | length + 1), limits)) %}
    {{ return("cast(" ~ oddsmith.grade(probability, numbered, card, score) ~ " as integer)") }}
{% endmacro %}
