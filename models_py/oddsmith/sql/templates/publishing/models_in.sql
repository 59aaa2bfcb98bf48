{# The models and versions that a BI view holds. #}
{% macro models_in(relation) %}
    select distinct model, model_version from {{ relation }} as source order by 1, 2
{% endmacro %}
