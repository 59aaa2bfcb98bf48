{# Fails, listing the values, unless the column holds exactly two besides NULL. #}
{% test binary_target(model, column_name) %}
    with
        labels as (
            select {{ column_name }} as label, count(*) as label_rows
            from {{ model }}
            where {{ column_name }} is not null
            group by 1
        ),

        summary as (select count(*) as labels_found from labels)

    select labels_found, label, label_rows
    from summary
    left join labels on true
    where labels_found <> 2
{% endtest %}
