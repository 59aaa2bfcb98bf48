{% macro drop_rows(relation, rules) %}
    select *
    from {{ oddsmith._unaliased(relation) }} as source
    where {{ oddsmith._first_broken_rule(rules) }} is null
{% endmacro %}
