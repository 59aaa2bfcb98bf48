{# Each of `rows` twice, with a `class`: once as 'all' and, with a target, once by its outcome. #}
{% macro by_class(rows, target) %}
    (
        select
            unclassed.*,
            case
                when copies.copy_number = 1
                then 'all'
                when outcome = 1
                then 'bad'
                when outcome = 0
                then 'good'
                else 'unknown'
            end as class
        from {{ rows }} as unclassed
        cross join (values (1) {{ ", (2)" if target }}) as copies(copy_number)
    )
{% endmacro %}
