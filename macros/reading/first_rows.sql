{% macro first_rows(relation, count) %}
    {{ oddsmith.select_all(relation) }} limit {{ count }}
{% endmacro %}
