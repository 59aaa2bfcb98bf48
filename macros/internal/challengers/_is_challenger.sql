{# Whether a model from read_model, which may be none, is something other than a scorecard. #}
{% macro _is_challenger(model) %}
    {{ return(model is not none and model.fit is defined and model.fit.method not in ("smooth", "woe")) }}
{% endmacro %}
