{# A relation of literal `rows`, each a list. `types` maps the columns' names to SQL types. #}
{% macro _select_rows(types, rows) %}
    {% set lines = [] %}
    {% for row in rows or [[none] * types | length] %}
        {% set values = [] %}
        {% for value, type in zip(row, types.values()) %}
            {% do values.append("cast(" ~ oddsmith._literal(value) ~ " as " ~ type ~ ")") %}
        {% endfor %}
        {% do lines.append("(" ~ values | join(", ") ~ ")") %}
    {% endfor %}
    (
        select *
        from
            (values {{ lines | join(", ") }}) as listed(
                {{ types | join(", ") }}
            ) {{ "where false" if not rows }}
    )
{% endmacro %}
