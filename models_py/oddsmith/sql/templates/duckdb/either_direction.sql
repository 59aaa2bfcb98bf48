{#
    DuckDB only. The body of a persistent metric macro: `metric` is rendered for a probability and
    for a score, and the parameter `higher_is` picks one. The caller's table is read first, where
    none of the metric's own names can hide it.
#}
{% macro either_direction(metric, prediction="prediction", options={}) %}
    with
        oddsmith_rows as (
            select target as outcome, {{ prediction }} as predicted, weighted_by as weight
            from query_table(source_table)
        )
    {% for direction in ("bad", "good") %}
        select *
        from
            (
                {{ metric("oddsmith_rows", "outcome", "predicted", weight="weight", higher_is=direction, **options) }}
            ) as measured
        where
            case
                when higher_is in ('bad', 'good')
                then higher_is = '{{ direction }}'
                else
                    {{ oddsmith._fail(oddsmith._text("higher_is must be 'bad' (a probability) or 'good' (a score).")) }}
            end
            {{ "" if loop.last else "union all" }}
    {% endfor %}
{% endmacro %}
