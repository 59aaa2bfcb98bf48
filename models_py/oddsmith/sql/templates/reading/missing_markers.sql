{# The cells that mean "missing" in a file, apart from an empty one. #}
{% macro missing_markers() %}
    {{ return(["NA", "N/A", "n/a", "#N/A", "NULL", "null", "NaN", "nan", "."]) }}
{% endmacro %}
