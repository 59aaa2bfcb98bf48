{# Here each value has a type of its own. Dates are text. #}
{% macro sqlite__has_type(column, kinds) %}
    {% set types, wanted = {"integer": ["integer"], "text": ["text", "blob"]}, [] %}
    {% for kind in kinds %} {% do wanted.extend(types.get(kind, [])) %} {% endfor %}
    {{ return("typeof(" ~ column ~ ")" ~ " in ('" ~ wanted | join("', '") ~ "')") }}
{% endmacro %}
