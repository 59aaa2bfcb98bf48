{#
    Adds the column `name`: 'test' for the share `test` of each stratum with the lowest draws,
    'train' for the rest, NULL where the stratum is NULL. Only two narrow columns are sorted.
#}
{% macro _split_by_draw(relation, stratum, draw, test, name, by_id=false) %}
    with
        drawn as ({{ oddsmith._stratum_draws(relation, stratum, draw, by_id) }}),

        ranked as ({{ oddsmith._draw_places("drawn") }}),

        limits as (
            select
                oddsmith_stratum,
                max(
                    case
                        when place <= members * {{ oddsmith._number(test) }} + 0.5
                        then oddsmith_draw
                        else -1
                    end
                ) as oddsmith_limit
            from ranked
            group by oddsmith_stratum
        )

    select
        source.*,
        case
            when oddsmith_limit is null
            then null
            when {{ draw }} <= oddsmith_limit
            then 'test'
            else 'train'
        end as {{ oddsmith.identifier(name) }}
    from
        {{ oddsmith._unaliased(relation) }} as source
        {{ oddsmith._join_limits(stratum, draw, by_id) }}
{% endmacro %}
