{# DuckDB only. Plans `sql` for one applicant. `types` maps the columns to their types. #}
{% macro prepare_statement(name, sql, types) %}
    {% set values = {} %}
    {% for column, type in types.items() %}
        {% do values.update({column: "cast($" ~ loop.index ~ " as " ~ type ~ ")"}) %}
    {% endfor %}
    {{ return("prepare " ~ name ~ " as " ~ oddsmith.with_applicant(sql, values)) }}
{% endmacro %}
