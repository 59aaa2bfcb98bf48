{#
    The strata and draws of `dealt_rows`, each with its `place` in the stratum and that one's number
    of `members`. Of equal draws, an engine may keep only the first.
#}
{% macro _draw_places(drawn) %}
    {{ return(adapter.dispatch("draw_places", "oddsmith")(drawn)) }}
{% endmacro %}

{% macro default__draw_places(drawn) %}
    select
        oddsmith_stratum,
        oddsmith_draw,
        row_number() over (partition by oddsmith_stratum order by oddsmith_draw) as place,
        count(*) over (partition by oddsmith_stratum) as members
    from {{ drawn }}
{% endmacro %}
