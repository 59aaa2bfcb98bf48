{% macro row_total(relation, weight=none) %}
    select
        count(*) as row_total,
        {{ oddsmith._as_number("sum(" ~ oddsmith._row_weight(weight) ~ ")") }} as weight
    from {{ oddsmith._unaliased(relation) }} as source
{% endmacro %}
