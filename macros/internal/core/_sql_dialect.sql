{# The engine's name, which dbt and SQLGlot spell alike. #}
{% macro _sql_dialect() %} {{ return(target.type) }} {% endmacro %}
