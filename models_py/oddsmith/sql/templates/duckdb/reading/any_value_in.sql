{# One row if the column holds anything but NULL. #}
{% macro any_value_in(relation, column) %}
    select 1 as found
    from {{ relation }} as source
    where {{ oddsmith.identifier(column) }} is not null
    limit 1
{% endmacro %}
