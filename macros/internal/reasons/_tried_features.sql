{# The names of a model's features, and of the columns that its fit left out. #}
{% macro _tried_features(model) %}
    {% set names = (model.features | list)[1:] %}
    {% if oddsmith._table_exists(model.relation, "features") %}
        {% set tried = oddsmith._fetch(oddsmith._select_all(oddsmith._table_name(model.relation, "features"))) %}
        {% do names.extend(tried | map(attribute="feature")) %}
    {% endif %}
    {{ return(names) }}
{% endmacro %}
