{# A BI view's rows, as a relation, without those of one model. #}
{% macro other_models_rows(relation, label) %}
    (
        select *
        from {{ relation }} as source
        where lower(model) <> lower({{ oddsmith._text(label) }})
    )
{% endmacro %}
