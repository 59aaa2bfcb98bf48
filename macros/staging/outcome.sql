{# 1 for the event, 0 for the other label, NULL when unknown. Any other value stops the query. #}
{% macro outcome(column, event=1, non_event=0) %}
    {% set value = oddsmith.identifier(column) %}
    {% set opening = 'Target "' ~ column ~ '" holds ' %}
    {% set advice = ", but only " ~ event ~ " (bad) and " ~ non_event ~ " (good) are expected. Recode it, or name both labels." %}
    {% if event is string or non_event is string %}
        {% set label = "nullif(lower(trim(" ~ oddsmith.as_text(value) ~ ")), '')" %}
        {% set bad = "lower(" ~ oddsmith._text(event | string | trim) ~ ")" %}
        {% set good = "lower(" ~ oddsmith._text(non_event | string | trim) ~ ")" %}
        {% set unknown = label ~ " is null" %}
    {% else %}
        {% set label = oddsmith._label_number(value) %}
        {% set bad, good = oddsmith._number(event), oddsmith._number(non_event) %}
        {% set unknown = label ~ " is null or not " ~ oddsmith._is_value(label) %}
    {% endif %}
    case
        when {{ label }} = {{ good }}
        then 0
        when {{ label }} = {{ bad }}
        then 1
        when {{ unknown }}
        then null
        else
            {{ oddsmith._fail(oddsmith._text(opening) ~ " || " ~ oddsmith.as_text(value) ~ " || " ~ oddsmith._text(advice)) }}
    end
{% endmacro %}
