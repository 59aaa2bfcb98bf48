{#
    Scored rows counted by whole score, as weighted rows that any macro of scores takes in their
    place: `columns`, outcome, score, the weight `members` and the mean `probability`.
#}
{% macro score_counts(scored, columns) %}
    {% set keys = (oddsmith._identifiers(columns) + ["outcome"]) | join(", ") %}
    select
        {{ keys }},
        oddsmith_score as score,
        {{ oddsmith._as_number("sum(weight)") }} as members,
        least(1, sum(weight * oddsmith_probability) / sum(weight)) as probability
    from {{ scored }} as scored
    where weight > 0
    group by {{ keys }}, oddsmith_score
{% endmacro %}
