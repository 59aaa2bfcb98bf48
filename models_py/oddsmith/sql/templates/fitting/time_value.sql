{# A time that can be ordered. Text sorts rightly only as YYYY-MM..., so other text stops the query. #}
{% macro time_value(column, kind) %}
    {% set value = oddsmith._input_value({"column": column, "type": kind, "finite": true}) %}
    {% set shown = "coalesce(" ~ oddsmith.as_text(oddsmith.identifier(column)) ~ ", 'a missing value')" %}
    {% set opening = 'The time "' ~ column ~ '" holds ' %}
    {% set advice = ". Give every row with an outcome a date, a number, or text such as 2025-07." %}
    case
        when
            {% if kind == "text" %}
                translate(substr({{ value }}, 1, 7), '123456789', '000000000') = '0000-00'
            {% else %} {{ value }} is not null
            {% endif %}
        then {{ value }}
        else
            {{ oddsmith._fail(oddsmith._text(opening) ~ " || " ~ shown ~ " || " ~ oddsmith._text(advice), value) }}
    end
{% endmacro %}
