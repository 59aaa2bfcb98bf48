{#
    A costly relation that a query reads several times. Spark plans it again at each use, so there
    Python stages it. It must therefore name no CTE of the query around it.
#}
{% macro _reused(relation) %}
    {{ return(stage_for_reuse(oddsmith._select_all(relation)) if stage_for_reuse is defined else relation) }}
{% endmacro %}
