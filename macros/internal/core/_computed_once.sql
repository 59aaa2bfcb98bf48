{# Ends a subquery whose columns are costly, so that no engine works one out again at each use. #}
{% macro _computed_once() %}
    {{ return(adapter.dispatch("computed_once", "oddsmith")()) }}
{% endmacro %}

{% macro default__computed_once() %} {{ return("") }} {% endmacro %}
