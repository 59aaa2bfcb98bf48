{#
    One end of a range, in the form `plain`. The number just below a round one is shown as that one
    in the form `moved`: "24.999999999999996]" and "25)" hold the same values.
#}
{% macro _limit_label(limit, kind, plain, moved) %}
    {% set round = ("%.15g" % limit) | float if limit < -1e-300 or limit >= 0 else 0.0 %}
    {% set is_just_below = kind == "number" and limit < round and (limit + round) / 2 in (limit, round) %}
    {{ return(moved % oddsmith._value_label(round, kind) if is_just_below else plain % oddsmith._value_label(limit, kind)) }}
{% endmacro %}
