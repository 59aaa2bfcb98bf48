{% macro psi(relation, column, baseline, bands=10, weight=none, group_by=none, baseline_weight=none) %}
    {% set by = oddsmith._grouping(group_by) %}
    {% set rows = oddsmith.identifier("rows") %}
    {% set terms = dict(by.terms, oddsmith_value=oddsmith.identifier(column), members=oddsmith._row_weight(weight)) %}
    {% set old = oddsmith._select_terms(baseline, {"oddsmith_value": oddsmith.identifier(column), "members": oddsmith._row_weight(baseline_weight)}) %}
    select
        {{ by.output }} {{ oddsmith._as_count("sum(" ~ rows ~ ")", weight) }} as {{ rows }},
        sum(psi) as psi
    from
        (
            {{ oddsmith.psi_bins(oddsmith._select_terms(relation, terms), "oddsmith_value", old, bands, "members", by.names, "members") }}
        ) as bins
        {{ by.group }} {{ by.order }}
{% endmacro %}
