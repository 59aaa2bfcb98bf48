{#
    Adds a failing row of NULLs when no row of `measured` has the figure, so that a test cannot
    pass for want of data. The test selects the `group_by` columns and the figure.
#}
{% macro _nothing_measured(measured, figure, group_by) %}
    union all
    select {{ "null, " * (oddsmith._identifiers(group_by) | length) }} null
    from (select count({{ figure }}) as figures from {{ measured }}) as tally
    where figures = 0
{% endmacro %}
