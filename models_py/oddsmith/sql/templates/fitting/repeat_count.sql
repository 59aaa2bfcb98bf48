{% macro repeat_count(relation, column) %}
    {% set value = oddsmith.identifier(column) %}
    select count({{ value }}) - count(distinct {{ value }}) as repeats
    from {{ oddsmith._unaliased(relation) }} as source
{% endmacro %}
