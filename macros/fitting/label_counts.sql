{# A column's commonest values. `zero_weights` counts the rows that carry no weight. #}
{% macro label_counts(relation, column, weight=none) %}
    select
        {{ oddsmith.identifier(column) }} as label,
        count(*) as row_count,
        sum({{ oddsmith.row_weight(weight) }}) as weight,
        sum(case when {{ oddsmith.row_weight(weight) }} = 0 then 1 else 0 end) as zero_weights
    from {{ oddsmith.unaliased(relation) }} as source
    group by 1
    order by 2 desc, 1
    limit 100
{% endmacro %}
