{# A relation with more columns, given as name: SQL. #}
{% macro _with_columns(relation, columns) %}
    (
        select
            source.*
            {% for name, expression in columns.items() %}
                , {{ expression }} as {{ oddsmith.identifier(name) }}
            {% endfor %}
        from {{ oddsmith._unaliased(relation) }} as source
    )
{% endmacro %}
