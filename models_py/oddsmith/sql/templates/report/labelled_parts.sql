{# The relations in `parts` as one, with each one's key in `name`. If they differ, name the `columns`. #}
{% macro labelled_parts(parts, columns=none, name="oddsmith_part") %}
    (
        {% for part, relation in parts.items() %}
            select
                {{ oddsmith._identifiers(columns) | join(", ") or "source.*" }},
                {{ oddsmith._text(part) }} as {{ oddsmith.identifier(name) }}
            from {{ oddsmith._unaliased(relation) }} as source {{ "union all" if not loop.last }}
        {% endfor %}
    )
{% endmacro %}
