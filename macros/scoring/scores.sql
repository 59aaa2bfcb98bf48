{% macro scores(relation, card, keep=[], points=false, bins=false) %}
    {% set model = oddsmith.read_model(card) or card %}
    select
        {% for column in oddsmith.identifiers(keep) %} {{ column }}, {% endfor %}
        {{ oddsmith.probability(model) }} as probability,
        {{ oddsmith.score(model) }} as score,
        {{ oddsmith.model_version(model) }} as model_version
        {% for name, rows in (model.features or {}).items() %}
            {% if points %}
                ,
                {{ oddsmith.feature_points(rows) }}
                as {{ oddsmith.identifier("base_points" if loop.first else "points_" ~ name) }}
            {% endif %}
            {% if bins and not loop.first %}
                , {{ oddsmith.feature_position(rows) }} as {{ oddsmith.identifier("bin_" ~ name) }}
            {% endif %}
        {% endfor %}
    from {{ relation }} as source
{% endmacro %}
