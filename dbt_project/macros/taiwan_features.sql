{# Every column. The reference models use sex and marital status, which stay out unless listed. #}
{% macro taiwan_features(kind) %}
    {{ return({"*": kind, "male": kind, "married": kind}) }}
{% endmacro %}
