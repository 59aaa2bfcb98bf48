{# The id, of one column or several, as a text. A missing part stops the query. #}
{% macro _id_key(id) %}
    {% set parts = [] %}
    {% for column in oddsmith._identifiers(id) %}
        {% set message = oddsmith._text("The id " ~ column ~ " has a missing value. Give every row an id.") %}
        {% do parts.append("coalesce(" ~ oddsmith._spelled(column) ~ ", " ~ oddsmith._fail(message, "''") ~ ")") %}
    {% endfor %}
    {{ return(parts | join(" || ':' || ")) }}
{% endmacro %}
