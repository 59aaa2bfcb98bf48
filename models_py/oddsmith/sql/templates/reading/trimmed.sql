{# A cell without the spaces, tabs and no-break spaces that pad it. #}
{% macro trimmed(cell) %}
    {{ return("trim(" ~ cell ~ ", ' ' || chr(9) || chr(160))") }}
{% endmacro %}
