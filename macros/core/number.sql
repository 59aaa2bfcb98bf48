{# A bare 0.1 would be a DECIMAL, whose arithmetic differs from a double's. #}
{% macro number(value, kind="number") %}
    {% if value | float(none) is none %}
        {{ exceptions.raise_compiler_error('Expected a number, not "' ~ value ~ '".') }}
    {% endif %}
    {% set text = value | float | string %}
    {# DuckDB reads an exponent as a double, and plans that far faster than a cast. #}
    {% if target.type == "duckdb" and kind != "float" and "n" not in text %}
        {{ return("(" ~ text ~ ("" if "e" in text else "e0") ~ ")") }}
    {% endif %}
    {{ return("cast('" ~ text ~ "' as " ~ oddsmith.type_name("float" if kind == "float" else "number") ~ ")") }}
{% endmacro %}
