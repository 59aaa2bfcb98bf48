{#
    The relation over which `beta_cdf` sums: the nodes and widths of Takahasi and Mori's double
    exponential rule for a function that decays along the positive half-line.
#}
{% macro _beta_nodes() %}
    {% set steps = oddsmith._select_rows({"step": "integer"}, range(-34, 46) | batch(1) | list) %}
    (
        select exp(s - exp(- s)) as node, exp(s - exp(- s)) * (1 + exp(- s)) as node_width
        from (select step / {{ oddsmith._number(10) }} as s from {{ steps }} as steps) as scaled
    ) as nodes
{% endmacro %}
