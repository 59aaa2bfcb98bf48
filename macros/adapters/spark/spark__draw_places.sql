{# A window would sort all the goods in one task. A draw is below 2^52, so a double holds it. #}
{% macro spark__draw_places(drawn) %}
    {% set by = oddsmith._grouping(none, ["oddsmith_stratum"]) %}
    {% set rows = "(select oddsmith_stratum, cast(oddsmith_draw as double) as risk, 1 as draws from " ~ drawn ~ ")" %}
    select
        oddsmith_stratum,
        cast(risk as bigint) as oddsmith_draw,
        draws_so_far - draws + 1 as place,
        members
    from
        ({{ oddsmith._running_totals(rows, by, ["draws"], merged=true) }}) as running
        {{ oddsmith._join_groups(drawn, by, {"members": "count(*)"}) }}
{% endmacro %}
