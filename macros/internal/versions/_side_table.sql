{#
    A relation for a model's table `<name>_<suffix>`, or none if it has no such table. An approved
    card spells out the `columns` (name: kind of `type_name`, or SQL type) that the caller reads.
#}
{% macro _side_table(model, suffix, columns) %}
    {% if "tables" not in model %}
        {{ return(oddsmith._table_name(model.relation, suffix) if oddsmith._table_exists(model.relation, suffix) else none) }}
    {% elif suffix not in model.tables %} {{ return(none) }}
    {% endif %}
    {% set rows = [] %}
    {% for row in model.tables[suffix] %}
        {% do rows.append([]) %}
        {% for name in columns %} {% do rows[-1].append(row.get(name)) %} {% endfor %}
    {% endfor %}
    {{ return(oddsmith._select_rows(columns, rows)) }}
{% endmacro %}
