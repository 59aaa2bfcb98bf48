{#
    A relation of `columns`, which maps names to SQL, with `oddsmith_score` and
    `oddsmith_probability`. The names may be any, "score" included.
#}
{% macro with_scores(relation, card, columns) %}
    {% set kept = [] %}
    {% set widened %}
        (
            select
                source.*
                {% for expression in columns.values() %}
                    {% do kept.append("oddsmith_kept_" ~ loop.index) %}
                    , {{ expression }} as oddsmith_kept_{{ loop.index }}
                {% endfor %}
            from {{ relation }} as source
        )
    {% endset %}
    (
        select
            {% for name in columns %}
                oddsmith_kept_{{ loop.index }} as {{ oddsmith.identifier(name) }},
            {% endfor %}
            score as oddsmith_score,
            probability as oddsmith_probability
        from ({{ oddsmith.scores(widened, card, keep=kept) }}) as scored
    )
{% endmacro %}
