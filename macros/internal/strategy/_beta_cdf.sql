{#
    P(X <= x) for X ~ Beta(a, b), with 0 < x < 1 and a, b > 0, as an aggregate over a cross join
    with `beta_nodes`. Not every engine has a gamma function or recursion, so the density of the
    log-odds is integrated: from x away from the mode, and from the mode both ways for the total.
    The result is a ratio of the two, and a small tail keeps its digits.
#}
{% macro _beta_cdf(x, a, b) %}
    {% set n = "(" ~ a ~ " + " ~ b ~ ")" %}
    {% set mean = "(" ~ a ~ " / " ~ n ~ ")" %}
    {% set spread = "sqrt(1 / " ~ a ~ " + 1 / " ~ b ~ ")" %}
    {% set reach = "(1 / (abs(" ~ a ~ " - " ~ n ~ " * " ~ x ~ ") + 1 / " ~ spread ~ "))" %}
    {% set start = "ln(" ~ x ~ " / (1 - " ~ x ~ ") * " ~ b ~ " / " ~ a ~ ")" %}
    {% set outwards = "case when " ~ x ~ " < " ~ mean ~ " then -1 else 1 end" %}
    {% set areas = [] %}
    {% for offset, step in (
        (start ~ " + " ~ outwards ~ " * " ~ reach, reach), ("0 - " ~ spread, spread), (spread, spread)
    ) %}
        {# The distance from the mode. PostgreSQL fails where exp would overflow or underflow. #}
        {% set t = "least(greatest(" ~ offset ~ " * node, -600), 600)" %}
        {% set log = a ~ " * " ~ t ~ " - " ~ n ~ " * ln(" ~ b ~ " / " ~ n ~ " + " ~ mean ~ " * exp(" ~ t ~ "))" %}
        {% do areas.append("sum(case when " ~ log ~ " > -600 then exp(" ~ log ~ ") * " ~ step ~ " * node_width else 0 end)") %}
    {% endfor %}
    {% set tail = areas[0] ~ " / (" ~ areas[1] ~ " + " ~ areas[2] ~ ")" %}
    {{ return("case when max(" ~ outwards ~ ") < 0 then " ~ tail ~ " else 1 - " ~ tail ~ " end") }}
{% endmacro %}
