{# Every column. The reference models use sex, which stays out unless listed. #}
{% macro german_features(kind) %} {{ return({"*": kind, "sex": kind}) }} {% endmacro %}
