{#
    Adds the column `name`, which deals each stratum's rows to parts in the order of `draw`, and is
    NULL where the stratum is. `ends` maps a part's label to its last place, as SQL over the
    stratum's number of `members`; the other rows get the label `rest`. Equal draws stay together.
    With `by_id`, they are one id's, and count once, in the highest of their strata.
    Only two narrow columns are sorted.
#}
{% macro _dealt_rows(relation, stratum, draw, ends, rest, name, by_id) %}
    {% set each_row = oddsmith._select_terms(relation, {}, [stratum ~ " as oddsmith_stratum", draw ~ " as oddsmith_draw"]) %}
    with
        drawn as (
            select {{ "max(oddsmith_stratum) as" if by_id }} oddsmith_stratum, oddsmith_draw
            from {{ each_row }} as each_row {{ "group by oddsmith_draw" if by_id }}
        ),

        ranked as ({{ oddsmith._draw_places("drawn") }}),

        limits as (
            select
                {% for last in ends.values() %}
                    max(
                        case when place <= {{ last }} then oddsmith_draw end
                    ) as oddsmith_limit_{{ loop.index }},
                {% endfor %}
                oddsmith_stratum
            from ranked
            group by oddsmith_stratum
        )

    select
        source.*,
        case
            when limits.oddsmith_stratum is null
            then null
            {% for label in ends %}
                when {{ draw }} <= oddsmith_limit_{{ loop.index }} then {{ label }}
            {% endfor %}
            else {{ rest }}
        end as {{ oddsmith.identifier(name) }}
    from {{ oddsmith._unaliased(relation) }} as source
    {% if by_id %}
        left join drawn on {{ draw }} = drawn.oddsmith_draw
        left join
            limits on drawn.oddsmith_stratum = limits.oddsmith_stratum and {{ stratum }} is not null
    {% else %} left join limits on {{ stratum }} = limits.oddsmith_stratum
    {% endif %}
{% endmacro %}
