{# `lookups` are tried in turn. Each is [value, levels], and `levels` holds [text, result] pairs. #}
{% macro _level_case(lookups, missing, unseen, constant) %}
    {{ return(adapter.dispatch("level_case", "oddsmith")(lookups, missing, unseen, constant)) }}
{% endmacro %}

{% macro default__level_case(lookups, missing, unseen, constant) %}
    {# SQL Server ignores the spaces at the end of a text. #}
    {% set branches, end = [], "|" if target.type == "tsql" else "" %}
    {% for value, levels in lookups %}
        {% set by_result = {} %}
        {% for level, result in levels %}
            {% do by_result.setdefault(result, []).append(oddsmith._text(level ~ end)) %}
        {% endfor %}
        {% for result, texts in by_result.items() %}
            {% do branches.append("when " ~ value ~ (" + '|'" if end else "") ~ " in (" ~ texts | join(", ") ~ ") then " ~ result) %}
        {% endfor %}
    {% endfor %}
    {{ return("case when " ~ lookups[0][0] ~ " is null then " ~ missing ~ " " ~ branches | join(" ") ~ " else " ~ unseen ~ " end") }}
{% endmacro %}

{# A position in a list is far faster here than IN, and an enum hashes where a list would scan. #}
{% macro duckdb__level_case(lookups, missing, unseen, constant) %}
    {% set found, results = [], [missing, unseen] %}
    {% for value, levels in lookups %}
        {% set texts, before = [], results | length %}
        {% for level, result in levels %}
            {% do texts.append(oddsmith._text(level)) %} {% do results.append(result) %}
        {% endfor %}
        {% do found.append(
            "enum_code(try_cast(" ~ value ~ " as enum(" ~ texts | join(", ") ~ "))) + cast(" ~ (before + 1) ~ " as bigint)" if texts | length > 64
            else "list_position(cast([" ~ texts | join(", ") ~ "] as varchar[]), " ~ value ~ ") + " ~ before
        ) %}
    {% endfor %}
    {% set position = "case when " ~ lookups[0][0] ~ " is null then 1 else coalesce(" ~ found | join(", ") ~ ", 2) end" %}
    {% if constant %} {{ return("([" ~ results | join(", ") ~ "])[" ~ position ~ "]") }} {% endif %}

    {% set numbers, numbered, branches = {}, [], [] %}
    {% for result in results %}
        {% do numbered.append(numbers.setdefault(result, numbers | length)) %}
    {% endfor %}
    {% for result, number in numbers.items() %}
        {% do branches.append("when " ~ number ~ " then " ~ result) %}
    {% endfor %}
    {{ return("case ([" ~ numbered | join(", ") ~ "])[" ~ position ~ "] " ~ branches | join(" ") ~ " end") }}
{% endmacro %}
