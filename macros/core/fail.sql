{# An expression that stops the query when a row reaches it. `message` is a SQL expression. #}
{% macro fail(message) %} {{ return(adapter.dispatch("fail", "oddsmith")(message)) }} {% endmacro %}

{% macro default__fail(message) %} {{ return("error(" ~ message ~ ")") }} {% endmacro %}
