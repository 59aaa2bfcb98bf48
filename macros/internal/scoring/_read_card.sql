{# read_model, for a `purpose` that needs bins and points. #}
{% macro _read_card(card, purpose) %}
    {% set model = oddsmith.read_model(card) %}
    {% if oddsmith._is_challenger(model) %}
        {{ exceptions.raise_compiler_error(
            'The model "' ~ model.name ~ '" (' ~ model.fit.method ~ ") has no bins or points, "
            ~ "so it cannot give " ~ purpose ~ ". Use a scorecard: method smooth or woe."
        ) }}
    {% endif %}
    {{ return(model) }}
{% endmacro %}
