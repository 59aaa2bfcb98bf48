{# A relation with more columns, given as name: SQL. #}
{% macro _with_columns(relation, columns) %}
    {{ oddsmith._select_terms(relation, columns, ["source.*"]) }}
{% endmacro %}
