{# Beside a NULL, a domain gives way to the type that it is made from. #}
{% macro postgres__has_type(column, kinds) %}
    {% set kind_of = {
        "int2": "integer", "int4": "integer", "int8": "integer", "float4": "float", "float8": "number",
        "numeric": "number", "bool": "boolean", "date": "date", "timestamp": "date", "timestamptz": "date",
    } %}
    {# Enums have no fixed names, so text is whatever is nothing else. #}
    {% set is_text, types = "text" in kinds, ["timestamptz"] if "zoned" in kinds else [] %}
    {% for name, kind in kind_of.items() if (kind in kinds) != is_text %}
        {% do types.append(name) %}
    {% endfor %}
    {{ return(
        "pg_typeof(coalesce(" ~ column ~ ", null))" ~ (" not" if is_text else "")
        ~ " in (cast('" ~ types | join("' as regtype), cast('") ~ "' as regtype))"
    ) }}
{% endmacro %}
