{#
    A cell as a timestamp, or NULL. `order` is a strptime format, or one of: `sure` (the year first,
    or the month by name), `day_first`, `month_first`, `month` (no day, so the first). A time with
    an offset is taken in UTC.
#}
{% macro cell_date(cell, order) %}
    {% set days = {
        "sure": ["%d %b %Y", "%d-%b-%Y", "%d%b%Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y", "%d.%m.%Y"],
        "day_first": ["%d/%m/%Y", "%d-%m-%Y"],
        "month_first": ["%m/%d/%Y", "%m-%d-%Y"],
        "month": ["%Y-%m", "%Y/%m", "%m/%Y", "%m-%Y", "%b-%Y", "%b %Y", "%b%Y", "%B-%Y", "%B %Y"],
    } %}
    {% if order not in days %}
        {{ return("cast(try_strptime(" ~ cell ~ ", " ~ oddsmith._text(order) ~ ") as timestamp)") }}
    {% endif %}
    {% set formats = [] %}
    {% for time in ("", " %H:%M", " %H:%M:%S", ":%H:%M:%S", " %I:%M %p", " %I:%M:%S %p") %}
        {% for day in days[order] %} {% do formats.append(day ~ time) %} {% endfor %}
    {% endfor %}
    case
        {% if order == "sure" %}
            when regexp_full_match({{ cell }}, '[0-9]{4}-[-0-9]+[T ][0-9:.]+ ?(Z|[-+][0-9:]+)')
            then timezone('UTC', try_cast({{ cell }} as timestamptz))
            when
                regexp_full_match({{ cell }}, '[0-9]{4}[-/][0-9]{1,2}[-/][0-9]{1,2}([T ][0-9:.]+)?')
            then try_cast({{ cell }} as timestamp)
        {% endif %}
        {# strptime would take 24 for the year 24. #}
        when regexp_matches({{ cell }}, '[0-9]{4}')
        then try_strptime({{ cell }}, {{ oddsmith.text_list(formats) }})
    end
{% endmacro %}
