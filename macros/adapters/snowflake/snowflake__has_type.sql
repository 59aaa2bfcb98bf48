{% macro snowflake__has_type(column, kinds) %}
    {% set types, wanted = {"integer": ["INTEGER"], "text": ["VARCHAR"], "date": ["DATE", "TIMESTAMP_NTZ", "TIMESTAMP_LTZ", "TIMESTAMP_TZ"]}, [] %}
    {% for kind in kinds %} {% do wanted.extend(types.get(kind, [])) %} {% endfor %}
    {{ return("typeof(to_variant(" ~ column ~ "))" ~ " in ('" ~ wanted | join("', '") ~ "')") }}
{% endmacro %}
