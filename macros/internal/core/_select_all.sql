{% macro _select_all(relation) %}
    select * from {{ oddsmith._unaliased(relation) }} as source
{% endmacro %}
