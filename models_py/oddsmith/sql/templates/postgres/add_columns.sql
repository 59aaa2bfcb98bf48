{% macro add_columns(table, types) %}
    {% set changes = [] %}
    {% for name, type in types.items() %}
        {% do changes.append("add column if not exists " ~ oddsmith.identifier(name) ~ " " ~ type) %}
    {% endfor %}
    {{ return("alter table " ~ oddsmith._table_name(table) ~ " " ~ changes | join(", ")) }}
{% endmacro %}
