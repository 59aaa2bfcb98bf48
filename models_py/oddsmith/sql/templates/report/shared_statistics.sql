{#
    A query for the CTE `merged` of `cell_statistics` or, given that as a relation, for its CTE
    `statistics`, so that the report works each out once for all of its tables.
#}
{% macro shared_statistics(cells, target, merged=none) %}
    {% set by = oddsmith._class_grouping(none) %}
    {% set quantiles = {"p1": 0.01, "p25": 0.25, "median": 0.5, "p75": 0.75, "p99": 0.99} %}
    with
        cells as ({{ oddsmith._select_all(cells) }}),

        {{ oddsmith._cell_statistics(by, target, quantiles, stored={"merged": merged} if merged else {}, is_alike=true) }}

    select *
    from {{ "statistics" if merged else "merged" }}
{% endmacro %}
