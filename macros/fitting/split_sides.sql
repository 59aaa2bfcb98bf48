{# Which outcomes occur in which part of a split. #}
{% macro split_sides(relation, split, outcome) %}
    select distinct {{ oddsmith.identifier(split) }} as label, {{ outcome }} as bad
    from {{ oddsmith.unaliased(relation) }} as source
{% endmacro %}
