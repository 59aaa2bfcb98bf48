{# The select-list that starts every BI view. `version` is SQL. #}
{% macro _model_keys(card, version) %}
    {{ oddsmith.as_text(oddsmith._text(oddsmith._model_label(card))) }} as model,
    cast({{ version }} as integer) as model_version
{% endmacro %}
