{% macro psi(relation, column, baseline, bands=10, weight=none, group_by=none, baseline_weight=none) %}
    {% set by = oddsmith.grouping(group_by) %}
    {% set rows = oddsmith.identifier("rows") %}
    {% set terms = dict(zip(by.names, oddsmith.identifiers(group_by))) %}
    {% do terms.update({"oddsmith_value": oddsmith.identifier(column), "members": oddsmith.row_weight(weight)}) %}
    {% set old = oddsmith.select_terms(baseline, {"oddsmith_value": oddsmith.identifier(column), "members": oddsmith.row_weight(baseline_weight)}) %}
    select
        {{ by.output }} {{ oddsmith.as_count("sum(" ~ rows ~ ")", weight) }} as {{ rows }},
        sum(psi) as psi
    from
        (
            {{ oddsmith.psi_bins(oddsmith.select_terms(relation, terms), "oddsmith_value", old, bands, "members", by.names, "members") }}
        ) as bins
        {{ by.group }} {{ by.order }}
{% endmacro %}
