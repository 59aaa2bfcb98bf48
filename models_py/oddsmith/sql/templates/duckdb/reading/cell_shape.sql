{#
    What a clean cell could be; io/shapes.py names the results. `is_date` is SQL for whether
    its column must hold dates, since only then can bare digits be one.
#}
{% macro cell_shape(cell, date_format, is_date) %}
    {% set point = "regexp_full_match(" ~ cell ~ ", " ~ oddsmith._text(oddsmith.cell_pattern("point")) ~ ")" %}
    {% set comma = "regexp_full_match(" ~ cell ~ ", " ~ oddsmith._text(oddsmith.cell_pattern("comma")) ~ ")" %}
    {% set day_first, month_first = oddsmith.cell_date(cell, "day_first"), oddsmith.cell_date(cell, "month_first") %}
    {% set months = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec" %}
    case
        when {{ cell }} is null
        then 'missing'
        {% if date_format %}
            when
                {{ oddsmith.cell_date(cell, date_format) }} is not null
                and ({{ is_date }} or not {{ point }})
            then
                case
                    {% set year = "year(" ~ oddsmith.cell_date(cell, date_format) ~ ")" %}
                    {# %Y takes 65 for the year 65, and %y takes it for 2065. #}
                    when {{ year }} < 100 and not regexp_matches({{ cell }}, '[0-9]{4}')
                    then 'unknown_date'
                    {% if "%y" in date_format | replace("-", "") %}
                        when {{ year }} > year(current_date) + 1 then 'far_year'
                    {% endif %}
                    else 'date'
                end
        {% endif %}
        when {{ cell }} in ('0', '1')
        then 'bit'
        when regexp_full_match({{ cell }}, '-?[1-9][0-9]{0,17}')
        then 'whole'
        when regexp_full_match({{ cell }}, '0[0-9]+')
        then 'code'
        when regexp_full_match({{ cell }}, '[0-9]+')
        then 'long'
        when regexp_full_match({{ cell }}, '[01][.]0')
        then 'point_bit'
        when {{ point }}
        then
            case
                when not {{ comma }}
                then 'point'
                when regexp_matches({{ cell }}, '[.,]')
                then 'point_or_comma'
                else 'number'
            end
        when {{ comma }}
        then 'comma'
        when lower({{ cell }}) in ('true', 'false')
        then 'boolean'
        when lower({{ cell }}) in ('yes', 'no', 'y', 'n', 't', 'f')
        then 'answer'
        when regexp_full_match({{ cell }}, '(?i)[-+]?inf(inity)?')
        then 'infinity'
        when lower({{ cell }}) in ('total', 'totals', 'total:', 'grand total')
        then 'total'
        when
            regexp_full_match(
                {{ cell }}, '[0-9]{4}[-/][0-9]{2}|([0-9]{1,2}[-/]|[A-Za-z]{3,9}[- ]?)[0-9]{4}'
            )
        then case when {{ oddsmith.cell_date(cell, "month") }} is null then 'text' else 'month' end
        when
            regexp_full_match(
                {{ cell }},
                '(?i)([0-9]{1,2}[- /]?)?({{ months }})[- /]?[0-9]{2}|[0-9]{1,2}[- /]({{ months }})'
            )
        then 'short_year'
        when
            not regexp_matches(
                {{ cell }},
                '^([0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}([T :]|$)|[0-9]{1,2}[- ]?[A-Za-z]{3,9}[- ]?[0-9]{4}|[A-Za-z]{3,9} [0-9]{1,2}, [0-9]{4})'
            )
        then 'text'
        when {{ oddsmith.cell_date(cell, "sure") }} is not null
        then 'date'
        {% if not date_format %}
            when {{ day_first }} = {{ month_first }}
            then 'same_either_way'
            when {{ day_first }} <> {{ month_first }}
            then 'day_or_month_first'
            when {{ day_first }} is not null
            then 'day_first'
            when {{ month_first }} is not null
            then 'month_first'
        {% endif %}
        when
            regexp_full_match(
                {{ cell }},
                '[0-9]{1,2}[/.][0-9]{1,2}[/.]([0-9]{2}){1,2}( .*)?|[0-9]{4}-[0-9]{2}-[0-9]{2}'
            )
        then 'unknown_date'
        else 'text'
    end
{% endmacro %}
