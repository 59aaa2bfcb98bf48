{# The shortest text that reads back as exactly this value. #}
{% macro _value_label(value, kind) %}
    {% if value is string %} {{ return(value) }}
    {% elif kind == "date" %}
        {{ return((modules.datetime.date(1970, 1, 1) + modules.datetime.timedelta(days=value // 1)).isoformat()) }}
    {% endif %}
    {{ return(modules.re.sub("[.]0$", "", (value | float + 0.0) | string)) }}
{% endmacro %}
