{% macro postgres__table_exists(database, schema, name) %}
    {% set place = oddsmith._text(oddsmith.identifier(schema)) if schema else "quote_ident(current_schema())" %}
    {% set sql = "select to_regclass(" ~ place ~ " || '.' || " ~ oddsmith._text(oddsmith.identifier(name)) ~ ") is not null as found" %}
    {{ return(oddsmith._fetch(sql)[0].found) }}
{% endmacro %}
