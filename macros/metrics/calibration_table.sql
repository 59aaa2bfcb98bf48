{% macro calibration_table(relation, target, prediction, weight=none, group_by=none, event=1, non_event=0, bands=10, weighted_bands=true, sampling=none) %}
    {% set by = oddsmith._grouping(group_by) %}
    {% set known = oddsmith._known_probabilities(relation, target, prediction, weight, group_by, event, non_event) %}
    select
        {{ by.output }} band,
        least_risk as min_prediction,
        greatest_risk as max_prediction,
        {{ oddsmith._as_count("bads + goods", weight) }} as {{ oddsmith.identifier("rows") }},
        {{ oddsmith._as_count("bads", weight) }} as events,
        expected_bads as expected_events,
        bads / (bads + goods) as event_rate,
        expected_bads / (bads + goods) as mean_prediction,
        {{ oddsmith._finite(oddsmith._band_chi_square(sampling)) }} as chi_square
    from {{ oddsmith._risk_bands(known, by, bands, weighted_bands) }} as banded
    order by {{ by.order_prefix }} banded.band
{% endmacro %}
