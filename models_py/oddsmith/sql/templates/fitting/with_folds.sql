{#
    Adds the column `name`: a fold from 1 to `folds`, NULL where the stratum is NULL. Each stratum
    is cut into equal parts in the order of `draw`, the first ones taking any remainder, and equal
    draws stay together. Only two narrow columns are sorted.
#}
{% macro with_folds(relation, stratum, draw, folds, name, by_id=false) %}
    with
        drawn as ({{ oddsmith._stratum_draws(relation, stratum, draw, by_id) }}),

        ranked as ({{ oddsmith._draw_places("drawn") }}),

        limits as (
            select
                oddsmith_stratum
                {% for fold in range(1, folds) %}
                    ,
                    max(
                        case
                            when
                                place
                                <= {{ fold }} * floor({{ oddsmith._ratio("members", folds | int) }})
                                + least({{ fold }}, members % {{ folds | int }})
                            then oddsmith_draw
                        end
                    ) as oddsmith_limit_{{ fold }}
                {% endfor %}
            from ranked
            group by oddsmith_stratum
        )

    select
        source.*,
        case
            when limits.oddsmith_stratum is null
            then null
            {% for fold in range(1, folds) %}
                when {{ draw }} <= oddsmith_limit_{{ fold }} then {{ fold }}
            {% endfor %}
            else {{ folds | int }}
        end as {{ oddsmith.identifier(name) }}
    from
        {{ oddsmith._unaliased(relation) }} as source
        {{ oddsmith._join_limits(stratum, draw, by_id) }}
{% endmacro %}
