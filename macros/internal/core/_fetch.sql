{# A query's rows as dictionaries with lower-case keys. #}
{% macro _fetch(sql) %}
    {% set result = run_query(sql) %}
    {% set names = result.column_names | map("lower") | list %}
    {% set rows = [] %}
    {% for row in result.rows %} {% do rows.append(dict(zip(names, row))) %} {% endfor %}
    {{ return(rows) }}
{% endmacro %}
