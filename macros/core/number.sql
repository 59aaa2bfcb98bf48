{# A bare 0.1 would be a DECIMAL, whose arithmetic differs from a double's. #}
{% macro number(value, kind="number") %}
    {% if value | float(none) is none %}
        {{ exceptions.raise_compiler_error('Expected a number, not "' ~ value ~ '".') }}
    {% endif %}
    {{ return("cast('" ~ value | float ~ "' as " ~ oddsmith.type_name("float" if kind == "float" else "number") ~ ")") }}
{% endmacro %}
