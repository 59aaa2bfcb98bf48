{% macro trino__term_sql(sql) %} {{ return(oddsmith.postgres__term_sql(sql)) }} {% endmacro %}
