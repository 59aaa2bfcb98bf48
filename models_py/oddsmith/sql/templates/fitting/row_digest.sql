{# A hash of a row's values. `columns` maps names to types, as `column_types` gives them. #}
{% macro row_digest(columns) %}
    {% set values = [] %}
    {% for name, kind in columns.items() %}
        {% set value = oddsmith.identifier(name) %}
        {% do values.append(oddsmith.as_text(value) if kind == "other" else value) %}
    {% endfor %}
    {{ return(adapter.dispatch("row_digest", "oddsmith")(values)) }}
{% endmacro %}

{# The last argument is only mixed in by XOR, so a constant takes that place. #}
{% macro default__row_digest(columns) %}
    {{ return("hash(" ~ columns | join(", ") ~ ", 0)") }}
{% endmacro %}
