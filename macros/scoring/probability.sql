{% macro probability(card) %}
    {% set model = oddsmith.read_model(card) %}
    {% if oddsmith.is_challenger(model) %}
        {{ return(oddsmith.guarded(model, oddsmith.challenger_probability(model))) }}
    {% endif %}
    {{ return(oddsmith.logistic(oddsmith.log_odds(model or card))) }}
{% endmacro %}
