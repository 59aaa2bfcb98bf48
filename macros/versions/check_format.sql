{% macro check_format(name, format) %}
    {% if format | int > oddsmith.format_version() %}
        {{ exceptions.raise_compiler_error(
            'The model "' ~ name ~ '" is stored in format ' ~ format ~ ", newer than this "
            ~ "oddsmith reads (" ~ oddsmith.format_version() ~ "). Upgrade oddsmith."
        ) }}
    {% endif %}
{% endmacro %}
