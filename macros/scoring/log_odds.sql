{% macro log_odds(card) %}
    {% set model = oddsmith.read_model(card) %}
    {% if oddsmith._is_challenger(model) %}
        {{ return(oddsmith._probability_log_odds(oddsmith.probability(model))) }}
    {% endif %}
    {% set effects = [] %}
    {% for rows in (model.features.values() if model else []) %}
        {% do effects.append(oddsmith._feature_effect(rows)) %}
    {% endfor %}
    {{ return(oddsmith._guarded(model, oddsmith._with_term_check(model, oddsmith._sum_of(effects)))) }}
{% endmacro %}
