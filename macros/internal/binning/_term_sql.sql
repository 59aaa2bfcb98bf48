{# A feature's own `sql`, made to divide as it does on every other engine. #}
{% macro _term_sql(sql) %}
    {{ return(adapter.dispatch("term_sql", "oddsmith")(sql)) }}
{% endmacro %}

{% macro default__term_sql(sql) %} {{ return(sql) }} {% endmacro %}
