{% macro first_rows(relation, count) %}
    {{ oddsmith._select_all(relation) }} limit {{ count }}
{% endmacro %}
