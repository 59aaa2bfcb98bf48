{# Which outcomes occur in which part of a split. #}
{% macro split_sides(relation, split, outcome) %}
    select distinct {{ oddsmith.identifier(split) }} as label, {{ outcome }} as bad
    from {{ oddsmith._unaliased(relation) }} as source
{% endmacro %}
