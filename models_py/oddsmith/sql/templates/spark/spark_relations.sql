{# "table" or "view", by lower-case name, for all that lies in the schema of `relation`. #}
{% macro spark_relations(relation) %}
    {% set place = oddsmith._identifiers([relation.database, relation.schema] | select | list) | join(".") %}
    {% set kinds = {} %}
    {% for kind in ("table", "view") %}
        {% for row in oddsmith._fetch("show " ~ kind ~ "s" ~ (" in " ~ place if place else "")) if not row.istemporary %}
            {% do kinds.update({row[kind ~ "name"] | lower: kind}) %}
        {% endfor %}
    {% endfor %}
    {{ return(kinds) }}
{% endmacro %}
