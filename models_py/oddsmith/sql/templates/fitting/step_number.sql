{#
    The number of the first of `steps` whose edge is at or above the value, counted from 1, and 0
    for NULL and NaN. Step k has the edge k * numerator / denominator.

    Rounding finds the nearest edge. That division then gives the very double that `bin_case`
    would have as a cut, so comparing with it is as exact.
#}
{% macro step_number(input, steps) %}
    {% set number, value = oddsmith._number, oddsmith._input_value(input) %}
    {% set width = steps.numerator / steps.denominator %}
    {% set held = "least(greatest(" ~ value ~ ", " ~ number((steps.first - 0.25) * width) ~ "), " ~ number((steps.last - 0.25) * width) ~ ")" %}
    {% set nearest = "floor(" ~ held ~ " * " ~ number(1 / width) ~ " + " ~ number(0.5) ~ ")" %}
    {% set edge = nearest ~ " * " ~ number(steps.numerator) ~ " / " ~ number(steps.denominator) %}
    {{ return(
        "(cast(" ~ nearest ~ " + " ~ number(1 - steps.first) ~ " as integer) + cast(" ~ held ~ " > " ~ edge ~ " as integer))"
        ~ " * cast(coalesce(" ~ value ~ " <= " ~ number("inf") ~ ", false) as integer)"
    ) }}
{% endmacro %}
