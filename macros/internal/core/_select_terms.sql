{# Named SQL expressions over a relation, as a relation. #}
{% macro _select_terms(relation, expressions) %}
    (
        select
            {% for name, expression in expressions.items() %}
                {{ expression }} as {{ oddsmith.identifier(name) }}
                {% if not loop.last %}, {% endif %}
            {% endfor %}
        from {{ oddsmith._unaliased(relation) }} as source
    )
{% endmacro %}
