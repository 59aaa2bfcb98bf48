{# The rows of one part of `labelled_parts`, as a relation. #}
{% macro rows_of_part(relation, part) %}
    (select * from {{ relation }} as source where oddsmith_part = {{ oddsmith._text(part) }})
{% endmacro %}
