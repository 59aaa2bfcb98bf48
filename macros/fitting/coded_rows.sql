{# All that the solver sees of a row: the outcome, the weight, bin numbers and plain numbers. #}
{% macro coded_rows(relation, outcome, weight, binnings, factors) %}
    select
        cast({{ outcome }} as {{ oddsmith.type_name("byte") }}) as event
        {% if weight is not none %}, {{ oddsmith.row_weight(weight) }} as weight {% endif %}
        {% for binning in binnings %}
            , {{ oddsmith.bin_number(binning.input, binning.bins) }} as code_{{ loop.index0 }}
        {% endfor %}
        {% for factor in factors %}
            , {{ oddsmith.factor_value(factor) }} as value_{{ loop.index0 }}
        {% endfor %}
    from {{ oddsmith.unaliased(relation) }} as source
{% endmacro %}
