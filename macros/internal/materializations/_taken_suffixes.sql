{# What follows `<card>_` in the names that dbt's other nodes build in the card's schema. #}
{% macro _taken_suffixes(card) %}
    {% set prefix, suffixes = card.alias | lower ~ "_", [] %}
    {% for node in graph.nodes.values() if node.resource_type in ("model", "seed", "snapshot")
        and node.config.materialized != "ephemeral"
        and (node.database, node.schema) == (card.database, card.schema)
        and (node.alias | lower).startswith(prefix)
    %}
        {% do suffixes.append((node.alias | lower)[prefix | length :]) %}
    {% endfor %}
    {{ return(suffixes) }}
{% endmacro %}
