{#
    The relation of a stored model, or none. A name with no schema, as the command line gives it,
    means the default schema first, then `schema.name`, then the one schema that has such a model.
#}
{% macro _locate_model(card) %}
    {% if oddsmith._table_exists(card, "fit") %} {{ return(card) }} {% endif %}
    {% if card.schema %} {{ return(none) }} {% endif %}
    {% set found = oddsmith._stored_models(card.identifier ~ "_fit") %}
    {% if found | length > 1 %}
        {{ exceptions.raise_compiler_error(
            'There is a model named "' ~ card.identifier ~ '" in each of the schemas '
            ~ found | map(attribute="table_schema") | join(", ") ~ ". Say which: --name "
            ~ found[0].table_schema ~ "." ~ card.identifier
        ) }}
    {% endif %}
    {{ return({"database": none, "schema": found[0].table_schema, "identifier": found[0].table_name[:-4]} if found else none) }}
{% endmacro %}
