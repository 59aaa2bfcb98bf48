{#
    The relation of a stored model, or none. A name with no schema, as the command line gives it,
    means the default schema first, then `schema.name`, then the one schema that has such a model.
    In a unit test a ref is only the name of a CTE, so the card is looked for beside the tested model first.
#}
{% macro _locate_model(card) %}
    {% if not card.schema and card.identifier.startswith("__dbt__cte__") %}
        {% set own = {"database": none, "schema": none, "identifier": card.identifier[12:]} %}
        {{ return(oddsmith._locate_model(dict(own, database=model.database, schema=model.schema)) or oddsmith._locate_model(own)) }}
    {% endif %}
    {% if oddsmith._table_exists(card, "fit") %} {{ return(card) }} {% endif %}
    {% if card.schema %}
        {% set origin = oddsmith._cloned_from(card) %}
        {{ return(origin and oddsmith._locate_model(origin)) }}
    {% endif %}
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
