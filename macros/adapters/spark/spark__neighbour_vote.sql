{# Spark cannot sort within a subquery by the values of the outer row. #}
{% macro spark__neighbour_vote(neighbours, values, k, event_weight) %}
    {{ oddsmith._only_on(["duckdb", "postgres"], "The method knn", "Choose another method.") }}
{% endmacro %}
