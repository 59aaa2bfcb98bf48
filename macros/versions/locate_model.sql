{#
    The relation of a stored model, or none. A name with no schema, as the command line gives it,
    means the default schema first, then `schema.name`, then the one schema that has such a model.
#}
{% macro locate_model(card) %}
    {% if oddsmith.table_exists(card, "fit") %} {{ return(card) }} {% endif %}
    {% if card.schema %} {{ return(none) }} {% endif %}
    {% set wanted = "lower(" ~ oddsmith.text(card.identifier ~ "_fit") ~ ")" %}
    {% set sql %}
        select table_schema, table_name
        from information_schema.columns
        where
            table_catalog = current_database()
            and column_name = 'format_version'
            and table_schema not like '%oddsmith_versions'
            and {{ wanted }} in (lower(table_name), lower(table_schema || '.' || table_name))
        order by table_schema
    {% endset %}
    {% set found = oddsmith.fetch(sql) %}
    {% if found | length > 1 %}
        {{ exceptions.raise_compiler_error(
            'There is a model named "' ~ card.identifier ~ '" in each of the schemas '
            ~ found | map(attribute="table_schema") | join(", ") ~ ". Say which: --name "
            ~ found[0].table_schema ~ "." ~ card.identifier
        ) }}
    {% endif %}
    {{ return({"database": none, "schema": found[0].table_schema, "identifier": found[0].table_name[:-4]} if found else none) }}
{% endmacro %}
