{#
    The k for which (k - 1) / scale < value <= k / scale. The value is first lowered by its own
    rounding error, so that 0.3 counts as lying on the edge 0.3, in single precision too. All three
    arguments are SQL.
#}
{% macro _grid_slot(value, scale, error) %}
    {% set nudge = "case when " ~ value ~ " > 0 then 1 - " ~ error ~ " else 1 + " ~ error ~ " end" %}
    {{ return(oddsmith._round_up(value ~ " * " ~ scale ~ " * " ~ nudge)) }}
{% endmacro %}
