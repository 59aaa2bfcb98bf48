{% macro create_table(table, types) %}
    {% set columns = [] %}
    {% for name, type in types.items() %}
        {% do columns.append(oddsmith.identifier(name) ~ " " ~ type) %}
    {% endfor %}
    {{ return("create table " ~ oddsmith._table_name(table) ~ " (" ~ columns | join(", ") ~ ")") }}
{% endmacro %}
