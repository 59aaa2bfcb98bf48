{% macro _check_format(name, format) %}
    {% if format | int > oddsmith._format_version() %}
        {{ exceptions.raise_compiler_error(
            'The model "' ~ name ~ '" is stored in format ' ~ format ~ ", newer than this "
            ~ "oddsmith reads (" ~ oddsmith._format_version() ~ "). Upgrade oddsmith."
        ) }}
    {% endif %}
{% endmacro %}
