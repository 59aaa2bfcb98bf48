{% macro bigquery__has_type(column, kinds) %}
    {% set types, wanted = {"integer": ["INT64"], "text": ["STRING"], "date": ["DATE", "DATETIME", "TIMESTAMP"]}, [] %}
    {% for kind in kinds %} {% do wanted.extend(types.get(kind, [])) %} {% endfor %}
    {{ return("typeof(" ~ column ~ ")" ~ " in ('" ~ wanted | join("', '") ~ "')") }}
{% endmacro %}
