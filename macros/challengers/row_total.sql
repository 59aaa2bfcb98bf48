{% macro row_total(relation, weight=none) %}
    select
        count(*) as row_total,
        {{ oddsmith.as_number("sum(" ~ oddsmith.row_weight(weight) ~ ")") }} as weight
    from {{ relation }} as source
{% endmacro %}
