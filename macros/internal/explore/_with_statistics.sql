{# A join that puts these columns of the CTE `rows` beside the rows of the same keys. #}
{% macro _with_statistics(by, names, rows="statistics") %}
    {% set aggregates = {} %}
    {% for name in names %} {% do aggregates.update({name: "max(" ~ name ~ ")"}) %} {% endfor %}
    {{ oddsmith._join_groups(rows, by, aggregates, rows ~ "_figures") }}
{% endmacro %}
