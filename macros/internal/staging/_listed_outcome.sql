{# 1 for the labels in `sides[0]`, 0 for those in `sides[1]`, and NULL for all others. #}
{% macro _listed_outcome(column, sides) %}
    {% set lists = [] %}
    {% for side in sides %}
        {% do lists.append([side] if side is string or side is not sequence else side | list) %}
    {% endfor %}
    {% set value, is_text = oddsmith.identifier(column), (lists[0] + lists[1]) | select("string") | list %}
    {% set label = "lower(trim(" ~ oddsmith.as_text(value) ~ "))" if is_text else oddsmith._label_number(value) %}
    {% set branches = [] %}
    {% for labels in lists %}
        {% set result = 1 - loop.index0 %}
        {% for one in labels %}
            {% set literal = "lower(" ~ oddsmith._text(one | string | trim) ~ ")" if is_text else oddsmith._number(one) %}
            {% do branches.append("when " ~ label ~ " = " ~ literal ~ " then " ~ result) %}
        {% endfor %}
    {% endfor %}
    {{ return("case " ~ branches | join(" ") ~ " end") }}
{% endmacro %}
