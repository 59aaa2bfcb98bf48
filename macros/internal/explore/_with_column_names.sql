{# A join that puts the column_name of the CTE `cells` beside a column_position. #}
{% macro _with_column_names() %}
    inner join
        (select distinct column_position as named_position, column_name from cells) as named
        on column_position = named_position
{% endmacro %}
