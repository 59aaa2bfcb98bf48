{#
    Each of `rows` twice, with a `class_number`: once as 0, for all, and with a target once by its
    outcome: 1 for bad, 2 for good and 3 for unknown. `class_name` spells it.
#}
{% macro _by_class(rows, target) %}
    (
        select unclassed.*, copies.by_outcome * coalesce(2 - outcome, 3) as class_number
        from {{ rows }} as unclassed
        cross join (values (0) {{ ", (1)" if target }}) as copies(by_outcome)
    )
{% endmacro %}
