{% macro drop_rows(relation, rules) %}
    select *
    from {{ oddsmith.unaliased(relation) }} as source
    where {{ oddsmith.first_broken_rule(rules) }} is null
{% endmacro %}
