{#
    The paired test of DeLong, DeLong and Clarke-Pearson (1988) between two columns of `scored`,
    for each split (as group_1): the variance of the differences between each row's placements.
#}
{% macro _delong_test(scored, challenger, champion, sampling=none) %}
    {% set by = oddsmith._grouping("split") %}
    {% set first %}
        (
            select
                split as group_1,
                {{ champion }} as risk,
                {{ challenger }} as next_risk,
                outcome * weight as bads,
                (1 - outcome) * weight as goods
            from {{ scored }}
        )
    {% endset %}
    {% set second %}
        (
            select group_1, next_risk as risk, bads, goods, goods_below as old_wins, bads_below as old_losses
            from ({{ oddsmith._placements(first, by) }}) as placed
        )
    {% endset %}
    with
        sums as (
            select
                group_1,
                {{ oddsmith._as_number("sum(bads)") }} as m,
                {{ oddsmith._as_number("sum(goods)") }} as n,
                sum(bads * (goods_below - old_wins)) as wins,
                sum(goods * (bads_below - old_losses)) as losses,
                sum(bads * power(goods_below - old_wins, 2)) as wins_squared,
                sum(goods * power(bads_below - old_losses, 2)) as losses_squared
            from ({{ oddsmith._placements(second, by) }}) as placed
            group by group_1
        ),

        estimates as (
            select
                group_1,
                {{ oddsmith._ratio("wins", "m * n") }} as auc_difference,
                {{ oddsmith._placement_std_error(sampling) }} as std_error
            from sums
        ),

        tests as (
            select
                group_1, auc_difference, {{ oddsmith._ratio("auc_difference", "std_error") }} as z
            from estimates
        )

    select group_1, auc_difference, z, {{ oddsmith._normal_tail("z") }} as p_value
    from tests
{% endmacro %}
