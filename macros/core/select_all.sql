{% macro select_all(relation) %} select * from {{ relation }} as source {% endmacro %}
