{# The texts that mean missing, apart from an empty one. Stored cards rely on this very list. #}
{% macro _missing_markers() %}
    {{ return(["NA", "N/A", "n/a", "#N/A", "NULL", "null", "NaN", "nan", "."]) }}
{% endmacro %}
