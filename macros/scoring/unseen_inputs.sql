{% macro unseen_inputs(card) %}
    {% set model = oddsmith.read_model(card) %}
    {{ return("cast(" ~ oddsmith._guarded(model, oddsmith._unseen_input_count(model) if model else none) ~ " as bigint)") }}
{% endmacro %}
