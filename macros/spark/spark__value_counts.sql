{# A union would be a stage, with generated code of its own, for each request. #}
{% macro spark__value_counts(relation, requests, weight) %}
    {{ oddsmith.stacked_value_counts(relation, requests, weight) }}
{% endmacro %}
