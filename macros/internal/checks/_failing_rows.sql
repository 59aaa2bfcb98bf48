{#
    A test's result: the `keys` and the `figure` of each row of `query` that meets `condition`, in
    which the query is named `measured`. If no row has the figure, or the column `needed`, a row of
    NULLs fails, so that a test cannot pass for want of data.
#}
{% macro _failing_rows(query, keys, figure, condition, needed=none) %}
    with measured as ({{ query }})
    select {{ (oddsmith._identifiers(keys) + [figure]) | join(", ") }}
    from measured
    where {{ condition }}
    union all
    select {{ "null, " * (oddsmith._identifiers(keys) | length) }} null
    from (select count({{ needed or figure }}) as figures from measured) as tally
    where figures = 0
{% endmacro %}
