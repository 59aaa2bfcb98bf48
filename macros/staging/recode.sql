{% macro recode(column, codes, otherwise="error") %}
    {% set value = oddsmith.identifier(column) %}
    case
        {% for code, meaning in codes.items() if code is not none %}
            when {{ value }} = {{ oddsmith._literal(code) }} then {{ oddsmith._literal(meaning) }}
        {% endfor %}
        when {{ value }} is null
        then {{ oddsmith._literal(codes.get(none)) }}
        else
            {% if otherwise == "error" %}
                {% set opening = 'recode: "' ~ column ~ '" holds the unlisted code ' %}
                {% set advice = ". List it, or say what it becomes with otherwise=." %}
                {{ oddsmith._fail(oddsmith._text(opening) ~ " || " ~ oddsmith.as_text(value) ~ " || " ~ oddsmith._text(advice), oddsmith._literal(codes.values() | reject("none") | first | default(0))) }}
            {% elif otherwise == "keep" %} {{ value }}
            {% else %} {{ oddsmith._literal(otherwise) }}
            {% endif %}
    end
{% endmacro %}
