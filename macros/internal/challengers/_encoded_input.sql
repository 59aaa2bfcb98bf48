{#
    One numeric input of a challenger, from its rule: 1 or 0 for being in a bin, or else a value.
    A value with a `scale` is never missing; one without may be NULL or NaN.
#}
{% macro _encoded_input(rule) %}
    {% if rule.get("when") %}
        {% set bin = rule.when[0] %}
        {% set rest = {"missing": not bin.get("missing"), "unseen": true} %}
        {{ return(oddsmith._bin_case(bin, [bin, rest], [oddsmith._number(1), oddsmith._number(0)])) }}
    {% endif %}
    {% set input, number = rule.value, oddsmith._number %}
    {% set read = oddsmith._ordinary_value(input, input.get("special")) %}
    {% set value = oddsmith._as_number(read) if input.type == "float" else read %}
    {% if "scale" not in input %} {{ return(value) }} {% endif %}
    {% set held = oddsmith._call("least", [oddsmith._call("greatest", [value, number(input.lower)]), number(input.upper)]) %}
    {% set filled = "case when " ~ value ~ " <= " ~ number("inf") ~ " then " ~ held ~ " else " ~ number(input.fill) ~ " end" %}
    {{ return("((" ~ filled ~ " - " ~ number(input.center) ~ ") / " ~ number(input.scale) ~ ")") }}
{% endmacro %}
