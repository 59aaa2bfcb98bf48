{% macro gains(relation, target, prediction, weight=none, group_by=none, higher_is="bad", event=1, non_event=0, bands=10) %}
    {% set by = oddsmith._grouping(group_by) %}
    {% set known = oddsmith._known_predictions(relation, target, prediction, weight, group_by, higher_is, event, non_event) %}
    {% set ends = ["greatest_risk", "least_risk"] if higher_is == "good" else ["least_risk", "greatest_risk"] %}
    with
        cumulative as (
            select
                banded.*,
                sum(bads) over ({{ by.partition }} order by band desc) as tp,
                sum(bads + goods) over ({{ by.partition }} order by band desc) as flagged,
                sum(bads) over ({{ by.partition }}) as all_bads,
                sum(bads + goods) over ({{ by.partition }}) as all_rows
            from {{ oddsmith._risk_bands(known, by, bands) }} as banded
        )

    select
        {{ by.output }} {{ bands | int + 1 }} - band as band,
        {{ oddsmith._finite(oddsmith._on_user_scale(ends[0], higher_is)) }} as min_prediction,
        {{ oddsmith._finite(oddsmith._on_user_scale(ends[1], higher_is)) }} as max_prediction,
        {{ oddsmith._as_count("bads + goods", weight) }} as {{ oddsmith.identifier("rows") }},
        {{ oddsmith._as_count("bads", weight) }} as events,
        bads / (bads + goods) as event_rate,
        {{ oddsmith._ratio("bads * all_rows", "(bads + goods) * all_bads") }} as lift,
        flagged / all_rows as cumulative_share,
        {{ oddsmith._ratio("tp", "all_bads") }} as gain,
        {{ oddsmith._ratio("tp * all_rows", "flagged * all_bads") }} as cumulative_lift
    from cumulative
    order by {{ by.order_prefix }} cumulative.band desc
{% endmacro %}
