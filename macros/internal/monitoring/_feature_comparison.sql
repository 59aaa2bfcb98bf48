{#
    The CTEs that `monitor_features` and `monitor_bins` share: card_bins, old_cells and new_cells
    (the flags of a cell, with its members), and `compared`, from `compare_shares`.
#}
{% macro _feature_comparison(relation, layout, group_by, baseline, weight, baseline_weight) %}
    {% set by = oddsmith._grouping(group_by) %}
    card_bins as (select * from {{ oddsmith._reused(layout.bins) }} as bins),

    card_cells as (select * from {{ oddsmith._reused(layout.cells) }} as cells),

    new_cells as (
        select {{ by.prefix }} subject, bin, is_missing, is_unseen, counts.members
        from
            {{ oddsmith._reused("(" ~ oddsmith._cell_counts(relation, layout.features, weight, group_by) ~ ")") }}
            as counts
        inner join card_cells on counts.cell = card_cells.cell
    ),

    old_cells as (
        {% if baseline is none %}select subject, bin, is_missing, members from card_cells
        {% else %}
            select subject, bin, is_missing, coalesce(counts.members, 0) as members
            from card_cells
            left join
                {{ oddsmith._reused("(" ~ oddsmith._cell_counts(baseline, layout.features, baseline_weight, none) ~ ")") }}
                as counts
                on counts.cell = card_cells.cell
        {% endif %}
    ),

    compared as (
        select *
        from
            {{ oddsmith._compare_shares("card_bins" if baseline is none else "old_cells", "new_cells", by) }}
            as shares
    )
{% endmacro %}
