{#
    Each reject twice, as a bad and as a good that share its weight, and every other row once.
    `rows` comes from `judged_applicants`; `rate` is a reject's bad rate before `odds_factor`.
#}
{% macro _inferred_rows(rows, columns, target, rate, odds_factor, reject_weight) %}
    {% for name, value in (("odds_factor", odds_factor), ("reject_weight", reject_weight)) if not 0 < value | float(0) <= 1e6 %}
        {{ exceptions.raise_compiler_error(name ~ " must be above 0 and at most a million, not " ~ value ~ ".") }}
    {% endfor %}
    {% set bad, good = oddsmith._number(odds_factor) ~ " * " ~ rate, "(1 - " ~ rate ~ ")" %}
    select
        {% for column in columns %} {{ column }}, {% endfor %}
        case
            when oddsmith_inferred then oddsmith_copy else oddsmith_outcome
        end as {{ oddsmith.identifier(target) }},
        oddsmith_weight * case
            when oddsmith_inferred
            then
                {{ oddsmith._number(reject_weight) }}
                * case when oddsmith_copy = 1 then {{ bad }} else {{ good }} end
                / ({{ bad }} + {{ good }})
            else 1
        end as inferred_weight
    from {{ rows }} as applicants
    cross join (values (0), (1)) as copies(oddsmith_copy)
    where oddsmith_inferred or oddsmith_copy = 0
{% endmacro %}
