{#
    Each row's stratum and draw: all that a split or a set of folds has to sort. With `by_id`, rows
    of one draw are one id's, and count once, in the highest of their strata.
#}
{% macro _stratum_draws(relation, stratum, draw, by_id=false) %}
    {% if by_id %}
        select max(oddsmith_stratum) as oddsmith_stratum, oddsmith_draw
        from ({{ oddsmith._stratum_draws(relation, stratum, draw) }}) as each_row
        group by oddsmith_draw
    {% else %}
        select {{ stratum }} as oddsmith_stratum, {{ draw }} as oddsmith_draw
        from {{ oddsmith._unaliased(relation) }} as source
    {% endif %}
{% endmacro %}
