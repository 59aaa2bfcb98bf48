{#
    Rows cut at the quantiles of risk, as R's cut(x, quantile(x)) does it: a value belongs to the
    first band whose upper quantile reaches it, so ties stay together and a band may be absent.
    One row a band, from the safest: the groups, band, bads, goods, expected_bads, least_risk and
    greatest_risk. Unless `weighted`, the quantiles count each row once.
#}
{% macro _risk_bands(known, by, bands, weighted=true) %}
    {% set bands = oddsmith._whole_number("bands", bands, 1, 100) %}
    {# The last row's position is one row short of the total; a row may weigh less than 1. #}
    {% set totals = {"span": "sum(members) - least(1, min(lightest))"} %}
    {% set band = "least(" ~ bands ~ ", greatest(1, ceil((%s) * " ~ bands ~ " / nullif(span, 0) - 1e-11)))" %}
    {% set straddles = band | format("members_so_far - members") ~ " < " ~ band | format("members_so_far") %}
    (
        with
            pooled as (
                select *
                from {{ oddsmith._pooled_risks(known, by, totals, straddles, weighted) }} as pooled
            ),

            banded as (
                select
                    running.*,
                    cast({{ band | format("members_so_far - members_tied") }} as integer) as band
                from
                    ({{ oddsmith._sorted_totals("pooled", by, ["members"], ties=true) }}) as running
                    {{ oddsmith._join_groups("pooled", by, totals) }}
            )

        select
            {{ by.prefix }} band,
            sum(bads) as bads,
            sum(goods) as goods,
            sum(expected_bads) as expected_bads,
            min(least_risk) as least_risk,
            max(risk) as greatest_risk
        from banded
        group by {{ by.prefix }} band
    )
{% endmacro %}
