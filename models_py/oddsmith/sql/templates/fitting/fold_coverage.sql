{# How many folds hold a row of each stratum. #}
{% macro fold_coverage(relation, stratum, name) %}
    select {{ stratum }} as stratum, count(distinct {{ oddsmith.identifier(name) }}) as folds
    from {{ oddsmith._unaliased(relation) }} as source
    group by 1
{% endmacro %}
