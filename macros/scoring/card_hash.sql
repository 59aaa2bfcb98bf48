{% macro card_hash(card) %}
    {% set model = oddsmith.read_model(card) %}
    {{ return(oddsmith.as_text(oddsmith._guarded(model, oddsmith._text(model.fit.card_hash) if model else none))) }}
{% endmacro %}
