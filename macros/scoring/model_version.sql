{% macro model_version(card) %}
    {% set model = oddsmith.read_model(card) %}
    {{ return("cast(" ~ oddsmith._guarded(model, model.fit.version | int if model else none) ~ " as integer)") }}
{% endmacro %}
