{# SQL for the name of a row's segment, or NULL if it has none. #}
{% macro _segment_name(model) %}
    {% set names = oddsmith._literals(model.segments | map(attribute="segment")) %}
    {{ return(oddsmith._pick("(" ~ oddsmith._segment_number(model, strict=false) ~ ")", names)) }}
{% endmacro %}
