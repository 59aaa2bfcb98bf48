{# The rows that `known_rows` leaves out for want of an outcome, as a relation. #}
{% macro rows_without_outcome(relation, outcome) %}
    (select * from {{ relation }} as source where {{ outcome }} is null)
{% endmacro %}
