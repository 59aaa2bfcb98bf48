{# The points of a row of the card, with a linear term at its typical value. #}
{% macro _typical_points(row) %}
    {% set scaled = [row.points_per_unit | float(0)] %}
    {% for factor in row.rule.get("times", []) %}
        {% do scaled.append(scaled.pop() * factor.fill) %}
    {% endfor %}
    {{ return(row.points | int + (scaled[0] + 0.5) // 1) }}
{% endmacro %}
