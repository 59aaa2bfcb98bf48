{# Every column. The reference models use sex and nationality, which stay out unless listed. #}
{% macro german_features(kind) %}
    {{ return({"*": kind, "sex": kind, "foreign": kind}) }}
{% endmacro %}
