{# The relations in `parts` as one, with each one's key in the column `name`. #}
{% macro labelled_parts(parts, name) %}
    (
        {% for part, relation in parts.items() %}
            select source.*, {{ oddsmith._text(part) }} as {{ oddsmith.identifier(name) }}
            from {{ oddsmith._unaliased(relation) }} as source {{ "union all" if not loop.last }}
        {% endfor %}
    )
{% endmacro %}
