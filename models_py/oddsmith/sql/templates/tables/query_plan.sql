{% macro query_plan(sql) %} {{ return("explain (format json) " ~ sql) }} {% endmacro %}
