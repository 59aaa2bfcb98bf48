{% macro select_all(relation) %}
    select * from {{ oddsmith.unaliased(relation) }} as source
{% endmacro %}
