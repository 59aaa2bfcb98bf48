{#
    DuckDB only. For each of `names`, the SQL that runs that prepared statement. The plan is used
    again only if every value has the type that it was prepared for, and a bare NULL has none.
#}
{% macro execute_statements(names, values, types) %}
    {% set typed, statements = [], [] %}
    {% for value, type in zip(values, types) %}
        {% do typed.append("cast(" ~ ("null" if value is none else oddsmith._text(value)) ~ " as " ~ type ~ ")") %}
    {% endfor %}
    {% for name in names %}
        {% do statements.append("execute " ~ name ~ ("(" ~ typed | join(", ") ~ ")" if typed else "")) %}
    {% endfor %}
    {{ return(statements) }}
{% endmacro %}
