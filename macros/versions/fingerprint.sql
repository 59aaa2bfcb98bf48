{# One row that changes when any value in these columns does, but not with the order of the rows. #}
{% macro fingerprint(relation, columns) %}
    {% set kinds, values = oddsmith.column_types(relation), [] %}
    {% for name in columns %}
        {% set value = oddsmith.identifier(name) %}
        {% do values.append(oddsmith.as_text(value) if kinds.get(name) == "other" else value) %}
    {% endfor %}
    select
        count(*) as row_count,
        sum({{ adapter.dispatch("fingerprint", "oddsmith")(values) }}) as digest
    from {{ oddsmith.unaliased(relation) }} as source
{% endmacro %}

{# The last argument is only mixed in by XOR, so a constant takes that place. #}
{% macro default__fingerprint(columns) %}
    {{ return("hash(" ~ columns | join(", ") ~ ", 0)") }}
{% endmacro %}
