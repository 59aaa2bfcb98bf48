{#
    `ranges` holds [upper limit, result] in rising order. NULL and NaN pass no `<=`, not even
    against infinity, so both reach `otherwise`. A long list is searched in two steps.
#}
{% macro _range_case(value, kind, ranges, otherwise, first=[]) %}
    {% set branches = first | list %}
    {% set size = ((ranges | length) ** 0.5) | round(0, "ceil") | int if ranges | length > 5 else 1 %}
    {% for group in ranges | batch(size) %}
        {% set result = group[0][1] if group | length == 1 else oddsmith._range_case(value, kind, group[:-1], group[-1][1]) %}
        {% do branches.append("when " ~ value ~ " <= " ~ oddsmith._number(group[-1][0], kind) ~ " then " ~ result) %}
    {% endfor %}
    {{ return("case " ~ branches | join(" ") ~ " else " ~ otherwise ~ " end") }}
{% endmacro %}
