{#
    One side of a migration: the groups, `account`, `members` and `place`, which is one past the
    last grade for an account in default. An id that is missing or repeats stops the query.
#}
{% macro _rated_accounts(relation, id, probability, scale, defaulted, weight, group_by, card, score) %}
    {% set by = oddsmith._grouping(group_by) %}
    {% set place = oddsmith._grade_place(probability, scale, card, score) %}
    {% if defaulted %}
        {% set place = "case when " ~ oddsmith.outcome(defaulted) ~ " = 1 then " ~ (oddsmith.master_scale(scale) | length + 1) ~ " else " ~ place ~ " end" %}
    {% endif %}
    {% set terms = dict(by.terms, account=oddsmith.identifier(id), place=place, members=oddsmith._row_weight(weight)) %}
    {% set message = oddsmith._call("concat", [
        oddsmith._text('A migration needs one row for each "' ~ id ~ '" at each date, but some row has '),
        "coalesce(" ~ oddsmith.as_text("account") ~ ", 'none')",
        "case when account is null then '' else ' again' end",
        oddsmith._text(". Give the rows of one date, or name another id."),
    ]) %}
    (
        select {{ by.prefix }} account, members, place
        from
            (
                select rated.*, count(account) over (partition by account) as copies
                from {{ oddsmith._select_terms(relation, terms) }} as rated
            ) as counted
        where case when copies = 1 then 1 else {{ oddsmith._fail(message) }} end = 1
    )
{% endmacro %}
