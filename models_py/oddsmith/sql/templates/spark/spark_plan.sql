{% macro spark_plan(sql) %} {{ return("explain formatted " ~ sql) }} {% endmacro %}
