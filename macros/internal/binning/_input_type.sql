{# The type as which a column is binned, found whatever its letter case. #}
{% macro _input_type(relation, column) %}
    {% for name, kind in oddsmith._column_types(relation).items() if name | lower == column | lower %}
        {{ return("number" if kind == "integer" else kind) }}
    {% endfor %}
    {{ exceptions.raise_compiler_error('There is no column "' ~ column ~ '" in ' ~ relation ~ ". Check its spelling.") }}
{% endmacro %}
