{% macro log_odds(card) %}
    {% set model = oddsmith.read_model(card) %}
    {% if oddsmith.is_challenger(model) %}
        {{ return(oddsmith.probability_log_odds(oddsmith.probability(model))) }}
    {% endif %}
    {% set effects = [] %}
    {% for rows in (model.features.values() if model else []) %}
        {% do effects.append(oddsmith.feature_effect(rows)) %}
    {% endfor %}
    {{ return(oddsmith.guarded(model, oddsmith.sum_of(effects))) }}
{% endmacro %}
