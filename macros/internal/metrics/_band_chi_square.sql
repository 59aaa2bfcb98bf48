{#
    A row of `risk_bands` as a term of the Hosmer-Lemeshow statistic. A band that is certain of
    its outcome adds 0 if it is right, and NULL in place of infinity if it is not.
#}
{% macro _band_chi_square(sampling=none) %}
    case
        {# The square would underflow, which is an error on PostgreSQL. #}
        when bads = 0 and expected_bads < 1e-100
        then expected_bads
        when expected_bads > 0 and expected_bads < bads + goods
        then
            power(bads - expected_bads, 2)
            * (1 / expected_bads + 1 / (bads + goods - expected_bads))
        when expected_bads > 0 and goods = 0
        then 0
    end
    / {{ oddsmith._design_effect(sampling, "expected_bads / (bads + goods)") }}
{% endmacro %}
