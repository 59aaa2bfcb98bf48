{#
    The union, over `cards`, of `columns` (name: type) from each one's table with this suffix, after
    its name and current version. A model that has no such table, or lacks a column, adds no rows.
#}
{% macro _model_rows(cards, suffix, columns) %}
    {% set text = oddsmith._type_name("text") %}
    select *
    from
        {{ oddsmith._select_rows(dict({"model": text, "model_version": "integer"}, **columns), []) }}
        as blank
    {% for card in cards if execute and oddsmith._table_exists(card, "fit") and oddsmith._table_exists(card, suffix) %}
            {% set table = oddsmith._table_name(card, suffix) %}
        {% if not columns | reject("in", oddsmith._column_types(table)) | list %}
            union all
            select
                {{ oddsmith._model_keys(card, "fit.version") }}
                {% for name, kind in columns.items() %}
                    , cast(own.{{ oddsmith.identifier(name) }} as {{ kind }})
                {% endfor %}
            from {{ table }} as own
            cross join {{ oddsmith._table_name(card, "fit") }} as fit
        {% endif %}
    {% endfor %}
{% endmacro %}
