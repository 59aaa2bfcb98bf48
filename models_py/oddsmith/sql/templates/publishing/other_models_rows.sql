{# A BI view's rows, as a relation, without those of the models with these `labels`. #}
{% macro other_models_rows(relation, labels) %}
    (
        select *
        from {{ relation }} as source
        where
            {% for label in labels %}
                {{ "and" if not loop.first }} lower(model) <> lower({{ oddsmith._text(label) }})
            {% endfor %}
    )
{% endmacro %}
