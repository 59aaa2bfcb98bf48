{# The rows whose `oddsmith_part` is one of `parts`, as a relation. #}
{% macro rows_of_parts(relation, parts) %}
    (
        select *
        from {{ relation }} as source
        where
            oddsmith_part in (
                {% for part in parts %}
                    {{ oddsmith._text(part) }} {{ "," if not loop.last }}
                {% endfor %}
            )
    )
{% endmacro %}
