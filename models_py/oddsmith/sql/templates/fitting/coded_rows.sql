{#
    All that the solver sees of a row: the outcome, the weight, codes and plain numbers. A code is
    the number of the bin. Where a binning has `cuts` it is still the value.
#}
{% macro coded_rows(relation, outcome, weight, binnings, cuts, factors, digest=none, is_fraction=false) %}
    select
        cast(
            {{ outcome }} as {{ oddsmith._type_name("number" if is_fraction else "byte") }}
        ) as event
        {% if weight is not none %}, {{ oddsmith._row_weight(weight) }} as weight {% endif %}
        {% for binning, own in zip(binnings, cuts) %}
            ,
            {{ oddsmith._input_value(binning.input) if own else oddsmith._bin_number(binning.input, binning.bins) }}
            as code_{{ loop.index0 }}
        {% endfor %}
        {% for factor in factors %}
            , {{ oddsmith._factor_value(factor) }} as value_{{ loop.index0 }}
        {% endfor %}
        {% if digest %}, {{ digest }} as row_digest {% endif %}
    from {{ oddsmith._unaliased(relation) }} as source
{% endmacro %}
