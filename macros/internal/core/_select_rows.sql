{# A relation of literal `rows`, each a list. `types` maps the columns' names to number, text or a SQL type. #}
{% macro _select_rows(types, rows) %}
    {% set natives, lines = [], [] %}
    {% for type in types.values() %}
        {% do natives.append(oddsmith._type_name(type) if type in ("number", "text") else type) %}
    {% endfor %}
    {% for row in rows or [[none] * types | length] %}
        {% do lines.append([]) %}
        {% for value, type in zip(row, natives) %}
            {% do lines[-1].append("cast(" ~ oddsmith._literal(value) ~ " as " ~ type ~ ")") %}
        {% endfor %}
    {% endfor %}
    {% set listed = adapter.dispatch("select_rows", "oddsmith")(oddsmith._identifiers(types | list), lines) %}
    {{ return("(select * from " ~ listed ~ ("" if rows else " where false") ~ ")") }}
{% endmacro %}

{% macro default__select_rows(names, lines) %}
    {{ return("(values (" ~ lines | map("join", ", ") | join("),\n(") ~ ")) as listed (" ~ names | join(", ") ~ ")") }}
{% endmacro %}
