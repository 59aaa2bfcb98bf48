{#
    The k for which (k - 1) / scale < value <= k / scale. The value is first lowered by its own
    rounding error, so that 0.3 counts as lying on the edge 0.3, in single precision too.
#}
{% macro grid_slot(value, scale, kind) %}
    {% set error = 1e-7 if kind == "float" else 1e-15 %}
    {% set nudge = "case when " ~ value ~ " > 0 then " ~ oddsmith.number(1 - error) ~ " else " ~ oddsmith.number(1 + error) ~ " end" %}
    {{ return(oddsmith.round_up(value ~ " * " ~ scale ~ " * " ~ nudge)) }}
{% endmacro %}
