{% macro decisions(relation, card, accept, refer=none, scale=none, keep=[]) %}
    select
        scored.*,
        {{ oddsmith.grade("probability", scale) }} as grade,
        {{ oddsmith.decision(accept, refer) }} as decision
    from ({{ oddsmith.scores(relation, card, keep=keep) }}) as scored
{% endmacro %}
