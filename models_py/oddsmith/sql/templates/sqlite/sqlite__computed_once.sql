{% macro sqlite__computed_once() %} {{ return(" limit -1 offset 0") }} {% endmacro %}
