{# How far a row's score moves from one model to another, up or down, on average. #}
{% macro mean_shift(relation, before, after, weight) %}
    {% set terms = {"earlier": oddsmith.score(before), "later": oddsmith.score(after), "weight": oddsmith._row_weight(weight)} %}
    select {{ oddsmith._ratio("sum(weight * abs(later - earlier))", "sum(weight)") }} as shift
    from {{ oddsmith._select_terms(relation, terms) }} as scored
{% endmacro %}
