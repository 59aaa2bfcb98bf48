{# The id, of one column or several, as a text. A missing part stops the query. #}
{% macro id_key(id) %}
    {% set parts = [] %}
    {% for column in oddsmith.identifiers(id) %}
        {% set message = oddsmith.text("The id " ~ column ~ " has a missing value. Give every row an id.") %}
        {% do parts.append("coalesce(" ~ oddsmith.spelled(column) ~ ", " ~ oddsmith.fail(message, "''") ~ ")") %}
    {% endfor %}
    {{ return(parts | join(" || ':' || ")) }}
{% endmacro %}
