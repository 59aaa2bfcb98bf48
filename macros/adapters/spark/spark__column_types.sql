{% macro spark__column_types(relation) %}
    {% set columns = [] %}
    {% for column in oddsmith._fetch("describe query " ~ oddsmith._select_all(relation)) %}
        {% do columns.append([column.col_name, column.data_type]) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}
