{# A bare 0.1 would be a DECIMAL, whose arithmetic differs from a double's. #}
{% macro _number(value, kind="number") %}
    {% if value | float(none) is none %}
        {{ exceptions.raise_compiler_error('Expected a number, not "' ~ value ~ '".') }}
    {% endif %}
    {% set text = value | float | string %}
    {# These engines have literals for a double, and plan them far faster than a cast. #}
    {% if target.type in ("duckdb", "spark") and kind != "float" and "n" not in text %}
        {% set literal = text ~ ("D" if target.type == "spark" else "" if "e" in text else "e0") %}
        {{ return("(" ~ literal ~ ")" if literal[0] == "-" else literal) }}
    {% endif %}
    {{ return("cast('" ~ text ~ "' as " ~ oddsmith._type_name("float" if kind == "float" else "number") ~ ")") }}
{% endmacro %}
