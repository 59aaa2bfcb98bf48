{# The distinct values of one input, at most `limit` of them. #}
{% macro level_counts(relation, input, limit, weight=none) %}
    select
        {{ oddsmith.input_value(input) }} as level_value,
        count(*) as row_count,
        {{ oddsmith.as_number("sum(" ~ oddsmith.row_weight(weight) ~ ")") }} as weight
    from {{ oddsmith.unaliased(relation) }} as source
    group by 1
    limit {{ limit | int }}
{% endmacro %}
