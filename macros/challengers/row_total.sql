{% macro row_total(relation, weight=none) %}
    select
        count(*) as row_total,
        {{ oddsmith.as_number("sum(" ~ oddsmith.row_weight(weight) ~ ")") }} as weight
    from {{ oddsmith.unaliased(relation) }} as source
{% endmacro %}
