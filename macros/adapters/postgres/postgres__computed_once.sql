{# The planner would merge the subquery into its reader, copying an expression to every use. #}
{% macro postgres__computed_once() %} {{ return(" offset 0") }} {% endmacro %}
