{#
    The points against which a feature's are compared: those of its best bin, or their average, over
    the training rows. A linear term has no best value, so it is taken at its typical one.
#}
{% macro _feature_baseline(rows, against) %}
    {% set points, weighted, counts = [], [], [] %}
    {% for row in rows | selectattr("rows") | list or rows %}
        {% set scaled = [row.points_per_unit | float(0)] %}
        {% for factor in row.rule.get("times", []) %}
            {% do scaled.append(scaled.pop() * factor.fill) %}
        {% endfor %}
        {% do points.append(row.points | int + (scaled[0] + 0.5) // 1) %}
        {% do counts.append(row.rows | float(0) or 1) %}
        {% do weighted.append(points[-1] * counts[-1]) %}
    {% endfor %}
    {{ return(points | max if against == "best" else (weighted | sum / counts | sum) | round(3)) }}
{% endmacro %}
