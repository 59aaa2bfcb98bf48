{# A query's columns alone. #}
{% macro _no_rows(sql) %}
    {{ return("select * from (" ~ sql ~ "\n) as source limit 0") }}
{% endmacro %}
