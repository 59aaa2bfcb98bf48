{# A relation with some of its columns as text. #}
{% macro as_cells(relation, columns) %}
    {% set casts = [] %}
    {% for column in oddsmith._identifiers(columns) %}
        {% do casts.append(oddsmith.as_text(column) ~ " as " ~ column) %}
    {% endfor %}
    {{ return("(select * replace (" ~ casts | join(", ") ~ ") from " ~ relation ~ " as source)") }}
{% endmacro %}
