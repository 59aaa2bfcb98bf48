{# The sum over all trees of the value of the row's leaf. #}
{% macro _tree_sum(nodes, inputs, leaves) %}
    {{ return(adapter.dispatch("tree_sum", "oddsmith")(nodes, inputs, leaves)) }}
{% endmacro %}

{% macro default__tree_sum(nodes, inputs, leaves) %}
    {{ return(oddsmith._tree_cases(nodes, inputs)) }}
{% endmacro %}

{#
    CASE runs fastest, but every branch costs time and memory to plan, and repeats its input's SQL.
    A list's item does neither.
#}
{% macro duckdb__tree_sum(nodes, inputs, leaves) %}
    {% set repeatable = inputs | map(attribute="sql") | map("length") | max <= 2000 %}
    {{ return((oddsmith._tree_cases if leaves <= 5000 and repeatable else oddsmith._tree_walks)(nodes, inputs)) }}
{% endmacro %}
