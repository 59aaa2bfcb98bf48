{% macro score(card, rounded=true) %}
    {% set model = oddsmith.read_model(card) %}
    {% if model and not rounded %}
        {{ return(oddsmith.scaled_log_odds(model, oddsmith.log_odds(model))) }}
    {% elif oddsmith.is_challenger(model) %}
        {{ return(oddsmith.probability_score(model, oddsmith.probability(model))) }}
    {% endif %}
    {% set points = [] %}
    {% for rows in (model.features.values() if model else []) %}
        {% do points.append(oddsmith.feature_points(rows)) %}
    {% endfor %}
    {{ return("cast(" ~ oddsmith.guarded(model, oddsmith.sum_of(points)) ~ " as bigint)") }}
{% endmacro %}
