{#
    Rows cut at the quantiles of risk, as R's cut(x, quantile(x)) does it: a value belongs to the
    first band whose upper quantile reaches it, so ties stay together and a band may be absent.
    One row a band, from the safest: the groups, band, bads, goods, expected_bads, least_risk and
    greatest_risk. Unless `weighted`, the quantiles count each row once.
#}
{% macro risk_bands(known, by, bands, weighted=true) %}
    {% set bands = oddsmith.whole_number("bands", bands, 1, 100) %}
    {# The last row's position is one row short of the total; a row may weigh less than 1. #}
    {% set span = oddsmith.as_number("sum(members) - least(1, min(members))") %}
    (
        with
            counted as (
                select known.*, {{ "bads + goods" if weighted else "1" }} as members
                from {{ known }} as known
                where bads + goods > 0
            ),

            banded as (
                select
                    {{ by.prefix }} risk,
                    bads,
                    goods,
                    coalesce(
                        ceil(
                            (members_so_far - members_tied) * {{ bands }} / nullif(span, 0) - 1e-11
                        ),
                        1
                    ) as band
                from
                    (
                        {{ oddsmith.running_totals("counted", by, ["members"], ties=true) }}
                    ) as running
                    {{ oddsmith.join_groups("counted", by, {"span": span}) }}
            )

        select
            {{ by.prefix }} cast(least(greatest(band, 1), {{ bands }}) as integer) as band,
            {{ oddsmith.as_number("sum(bads)") }} as bads,
            {{ oddsmith.as_number("sum(goods)") }} as goods,
            sum((bads + goods) * risk) as expected_bads,
            min(risk) as least_risk,
            max(risk) as greatest_risk
        from banded
        group by {{ by.prefix }} least(greatest(band, 1), {{ bands }})
    )
{% endmacro %}
