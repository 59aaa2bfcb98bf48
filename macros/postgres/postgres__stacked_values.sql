{% macro postgres__stacked_values(values) %}
    unnest(array[{{ range(values | length) | join(", ") }}]) as request,
    unnest(array[{{ values | join(", ") }}]) as x
{% endmacro %}
