{% macro filled_rows(table) %} (select * from {{ table }} where not is_blank) {% endmacro %}
