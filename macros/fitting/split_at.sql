{# The relation with the column `name`: 'test' from `start` on, and 'train' before. #}
{% macro split_at(relation, time, start, name) %}
    (
        select
            source.*,
            case
                when {{ time }} >= {{ start }} then 'test' else 'train'
            end as {{ oddsmith.identifier(name) }}
        from {{ relation }} as source
    )
{% endmacro %}
