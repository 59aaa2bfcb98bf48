{# One query of only these `columns` (name: type), from any number of relations. #}
{% macro chosen_rows(relations, columns) %}
    select *
    from {{ oddsmith._select_rows(columns, []) }} as blank
    {% for relation in relations %}
        union all
        select
            {% for name, kind in columns.items() %}
                cast({{ oddsmith.identifier(name) }} as {{ kind }}) {{ "" if loop.last else "," }}
            {% endfor %}
        from {{ relation }} as source
    {% endfor %}
{% endmacro %}
