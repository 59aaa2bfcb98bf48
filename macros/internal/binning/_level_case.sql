{# `levels` holds [text, result] pairs. #}
{% macro _level_case(value, levels, missing, unseen, constant) %}
    {{ return(adapter.dispatch("level_case", "oddsmith")(value, levels, missing, unseen, constant)) }}
{% endmacro %}

{% macro default__level_case(value, levels, missing, unseen, constant) %}
    {% set by_result, branches = {}, [] %}
    {% for level, result in levels %}
        {% do by_result.setdefault(result, []).append(oddsmith._text(level)) %}
    {% endfor %}
    {% for result, texts in by_result.items() %}
        {% do branches.append("when " ~ value ~ " in (" ~ texts | join(", ") ~ ") then " ~ result) %}
    {% endfor %}
    {{ return("case when " ~ value ~ " is null then " ~ missing ~ " " ~ branches | join(" ") ~ " else " ~ unseen ~ " end") }}
{% endmacro %}

{# A position in a list is far faster here than IN, and an enum hashes where a list would scan. #}
{% macro duckdb__level_case(value, levels, missing, unseen, constant) %}
    {% set texts, results = [], [missing, unseen] %}
    {% for level, result in levels %}
        {% do texts.append(oddsmith._text(level)) %} {% do results.append(result) %}
    {% endfor %}
    {% if texts | length > 64 %}
        {% set found = "enum_code(try_cast(" ~ value ~ " as enum(" ~ texts | join(", ") ~ "))) + cast(3 as bigint)" %}
    {% else %}
        {% set found = "list_position(cast([" ~ texts | join(", ") ~ "] as varchar[]), " ~ value ~ ") + 2" %}
    {% endif %}
    {% set position = "case when " ~ value ~ " is null then 1 else coalesce(" ~ found ~ ", 2) end" %}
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
