{#
    Every row of `rows` (the groups, risk, bads, goods and any others) with the midranks behind
    DeLong's method, where a tie counts half: `goods_below` and `bads_below`. A bad row's placement
    is goods_below / all goods, and a good row's is 1 - bads_below / all bads.
#}
{% macro _placements(rows, by, merged=false) %}
    select
        running.*,
        goods_so_far - goods_tied / 2 as goods_below,
        bads_so_far - bads_tied / 2 as bads_below
    from ({{ oddsmith._running_totals(rows, by, ties=true, merged=merged) }}) as running
{% endmacro %}
