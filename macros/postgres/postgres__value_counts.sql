{% macro postgres__value_counts(relation, requests, weight) %}
    {{ oddsmith.stacked_value_counts(relation, requests, weight) }}
{% endmacro %}
