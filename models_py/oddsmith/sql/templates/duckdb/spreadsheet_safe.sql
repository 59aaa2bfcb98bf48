{# The query, with an apostrophe before each name and text that matches guard_pattern. #}
{% macro spreadsheet_safe(sql) %}
    {% set relation, pattern = "(" ~ sql ~ "\n)", oddsmith.guard_pattern() %}
    {% set negative_number = "-[0-9]+([.][0-9]+)?" %}
    select
        {% for name, kind in oddsmith._column_types(relation).items() %}
            {% set column = oddsmith.identifier(name) %}
            {% if kind in ("text", "other") %}
                {% set column = oddsmith.as_text(column) %}
                case
                    when
                        regexp_full_match({{ column }}, {{ oddsmith._text(pattern) }})
                        and not regexp_full_match(
                            {{ column }}, {{ oddsmith._text(negative_number) }}
                        )
                    then '''' || {{ column }}
                    else {{ column }}
                end
            {% else %} {{ column }}
            {% endif %}
            {% set guarded = modules.re.fullmatch(pattern, name) %}
            as {{ oddsmith.identifier(("'" if guarded else "") ~ name) }} {{ "" if loop.last else "," }}
        {% endfor %}
    from {{ relation }} as source
{% endmacro %}
