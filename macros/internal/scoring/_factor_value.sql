{#
    A plain number that a coefficient multiplies. `fill` stands in for NULL and NaN, and for an
    infinity unless the factor `refuses_infinity`. An absurd value stops the query: it would decide
    the loan alone, and it is not missing either.
#}
{% macro _factor_value(factor) %}
    {% set value = oddsmith._as_number(oddsmith._input_value(dict(factor, finite=false))) %}
    {% set size = "abs(" ~ value ~ ")" %}
    {% set refused = size ~ (" <= " if factor.get("refuses_infinity") else " < ") ~ oddsmith._number("inf") %}
    {{ return(
        "case when " ~ size ~ " <= " ~ oddsmith._number(oddsmith._factor_limit(factor)) ~ " then " ~ value
        ~ " when " ~ refused ~ " then " ~ oddsmith._too_large([factor], value)
        ~ " else " ~ oddsmith._number(factor.fill) ~ " end"
    ) }}
{% endmacro %}
