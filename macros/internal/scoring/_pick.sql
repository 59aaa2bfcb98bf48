{# `values[index - first]`, where `index` is a whole number in SQL and the values are constants. #}
{% macro _pick(index, values, first=0) %}
    {{ return(adapter.dispatch("pick", "oddsmith")(index, values, first | int)) }}
{% endmacro %}

{% macro default__pick(index, values, first) %}
    {% set branches = [] %}
    {% for value in values %}
        {% do branches.append("when " ~ (first + loop.index0) ~ " then " ~ value) %}
    {% endfor %}
    {{ return("case " ~ index ~ " " ~ branches | join(" ") ~ " end") }}
{% endmacro %}

{% macro duckdb__pick(index, values, first) %}
    {{ return("([" ~ values | join(", ") ~ "])[" ~ index ~ " - (" ~ (first - 1) ~ ")]") }}
{% endmacro %}
