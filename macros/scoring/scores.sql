{% macro scores(relation, card, keep=[]) %}
    {% set model = oddsmith.read_model(card) or card %}
    select
        {% for column in oddsmith.identifiers(keep) %} {{ column }}, {% endfor %}
        {{ oddsmith.probability(model) }} as probability,
        {{ oddsmith.score(model) }} as score,
        {{ oddsmith.model_version(model) }} as model_version
    from {{ relation }} as source
{% endmacro %}
