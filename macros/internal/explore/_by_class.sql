{#
    Each of `rows` twice, with a `class_number`: once as 0, for all, and with a target once by its
    outcome. `class_name` spells it.
#}
{% macro _by_class(rows, target) %}
    (
        select
            unclassed.*,
            case
                when copies.copy_number = 1 then 0 else {{ oddsmith._class_number() }}
            end as class_number
        from {{ rows }} as unclassed
        cross join (values (1) {{ ", (2)" if target }}) as copies(copy_number)
    )
{% endmacro %}
