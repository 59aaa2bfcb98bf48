{# A query for the `keep` columns and the select list `computed`, which later steps must not unfold. #}
{% macro _select_settled(relation, keep, computed) %}
    {% set kept = (oddsmith._identifiers(keep) + [""]) | join(", ") %}
    {{ adapter.dispatch("select_settled", "oddsmith")(oddsmith._unaliased(relation), kept, computed) }}
{% endmacro %}

{% macro default__select_settled(relation, kept, computed) %}
    {{ return("select " ~ kept ~ computed ~ "from " ~ relation ~ " as scored") }}
{% endmacro %}

{#
    Spark moves a filter on a score down to the features, and then derives a copy of it for every
    subset of them. It cannot move one through the lateral view that makes the column.
#}
{% macro spark__select_settled(relation, kept, computed) %}
    {{ return("select " ~ kept ~ "oddsmith_row.* from " ~ relation ~ " as scored lateral view inline(array(struct(" ~ computed ~ "))) oddsmith_row") }}
{% endmacro %}
