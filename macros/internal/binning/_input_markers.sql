{# The values of an input that count as missing. A file cannot tell an empty text from none. #}
{% macro _input_markers(input) %}
    {% set markers = input.get("markers", oddsmith._missing_markers() if input.get("loose") else []) %}
    {{ return([""] + markers if input.type == "text" else []) }}
{% endmacro %}
