{# The names of a model's features, and of the columns that its fit left out. #}
{% macro _tried_features(model) %}
    {{ return((model.features | list)[1:] + (oddsmith._side_rows(model, "features") or []) | map(attribute="feature") | list) }}
{% endmacro %}
