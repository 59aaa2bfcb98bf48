{#
    An expression that stops the query when a row reaches it. `message` is a SQL expression. It can
    stand for a number or, since PostgreSQL wants one type, for a value `like` the one given.
#}
{% macro _fail(message, like=none) %}
    {% set failure = adapter.dispatch("fail", "oddsmith")(message) %}
    {# Spark needs no type, and would drop the failure once it saw that `like` fails a filter. #}
    {{ return(failure if like is none or target.type in ("spark", "databricks") else "case when " ~ failure ~ " is null then " ~ like ~ " end") }}
{% endmacro %}

{% macro default__fail(message) %} {{ return("error(" ~ message ~ ")") }} {% endmacro %}
