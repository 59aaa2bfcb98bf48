{#
    1 for the event, 0 for the other label, NULL when unknown. Any other value stops the query,
    unless the labels come as lists: then all that are not listed are unknown.
#}
{% macro outcome(column, event=1, non_event=0) %}
    {# A stored model holds its lists as JSON. #}
    {% set is_json = event is string and modules.re.fullmatch("\\[.*\\]\\[.*\\]", event ~ non_event) %}
    {% set sides = [fromjson(event), fromjson(non_event)] if is_json else [event, non_event] %}
    {% if sides | reject("string") | select("sequence") | list %}
        {{ return(oddsmith._listed_outcome(column, sides)) }}
    {% endif %}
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
