{% macro trino__has_type(column, kinds) %}
    {% set patterns = {
        "integer": ["%int", "integer"], "float": ["real"], "text": ["%char%", "uuid"],
        "date": ["date", "timestamp%"], "zoned": ["timestamp% with time zone"],
    } %}
    {% set wanted = [] %}
    {% for kind in kinds %} {% do wanted.extend(patterns[kind]) %} {% endfor %}
    {% set test = "typeof(" ~ column ~ ") like '" %}
    {{ return("(" ~ test ~ wanted | join("' or " ~ test) ~ "')") }}
{% endmacro %}
