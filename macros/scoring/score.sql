{% macro score(card, rounded=true) %}
    {% set model = oddsmith.read_model(card) %}
    {% if model and not rounded %}
        {% set factor, offset = oddsmith.number(model.fit.scale_factor), oddsmith.number(model.fit.scale_offset) %}
        {{ return("(" ~ offset ~ " - " ~ factor ~ " * " ~ oddsmith.log_odds(model) ~ ")") }}
    {% endif %}
    {% set points = [] %}
    {% for rows in (model.features.values() if model else []) %}
        {% do points.append(oddsmith.feature_points(rows)) %}
    {% endfor %}
    {{ return("cast(" ~ oddsmith.guarded(model, oddsmith.sum_of(points)) ~ " as bigint)") }}
{% endmacro %}
