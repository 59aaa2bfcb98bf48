{#
    A feature's points by arithmetic on `effect`, the column that holds its log-odds, which is far
    cheaper than finding the bin again. None unless that gives the card's points for every bin,
    with room for an engine's last digit.
#}
{% macro _points_from_effect(rows, effect, factor) %}
    {% for row in rows %}
        {% set above = 0.5 - factor | float * row.effect | float - row.points | int %}
        {% if row.rule.get("times") or not 0.000001 < above < 0.999999 %}
            {{ return(none) }}
        {% endif %}
    {% endfor %}
    {{ return("floor(" ~ oddsmith._number(0.5) ~ " - " ~ oddsmith._number(factor) ~ " * " ~ effect ~ ")") }}
{% endmacro %}
