{# A relation of the `keep` columns, those in `also` and `oddsmith_probability`, so that a model is written once. #}
{% macro _with_probability(relation, model, keep=[], also={}) %}
    (
        select
            {% for column in oddsmith._identifiers(keep) %} {{ column }}, {% endfor %}
            {% for name, expression in also.items() %} {{ expression }} as {{ name }}, {% endfor %}
            {{ oddsmith.probability(model) }} as oddsmith_probability
        from {{ oddsmith._unaliased(relation) }} as source {{ oddsmith._computed_once() }}
    )
{% endmacro %}
