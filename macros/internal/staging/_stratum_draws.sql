{# Each row's stratum and draw: all that a split or a set of folds has to sort. #}
{% macro _stratum_draws(relation, stratum, draw) %}
    select {{ stratum }} as oddsmith_stratum, {{ draw }} as oddsmith_draw
    from {{ oddsmith._unaliased(relation) }} as source
{% endmacro %}
