{#
    Two CTEs over the CTE `cells`: `merged`, from `merged_cells`, and `statistics`, from
    `merged_statistics`. `stored` maps either name to a relation that holds it already.
#}
{% macro _cell_statistics(by, target, quantiles, value="mean_value", stored={}, is_alike=false) %}
    merged as (
        {{ oddsmith._select_all(stored.merged) if "merged" in stored else oddsmith._merged_cells(by, target, value, is_alike) }}
    ),

    statistics as (
        {{ oddsmith._select_all(stored.statistics) if "statistics" in stored else oddsmith._merged_statistics(by, quantiles) }}
    )
{% endmacro %}
