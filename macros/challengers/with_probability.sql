{# A relation of the `keep` columns and `oddsmith_probability`, so that a model is written once. #}
{% macro with_probability(relation, model, keep=[]) %}
    (
        select
            {% for column in oddsmith.identifiers(keep) %} {{ column }}, {% endfor %}
            {{ oddsmith.probability(model) }} as oddsmith_probability
        from {{ oddsmith.unaliased(relation) }} as source {{ oddsmith.computed_once() }}
    )
{% endmacro %}
