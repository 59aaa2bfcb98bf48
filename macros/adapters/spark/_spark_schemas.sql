{# The schemas of a catalog, by default the current one, in lower case. #}
{% macro _spark_schemas(catalog=none) %}
    {% set found = oddsmith._fetch("show schemas" ~ (" in " ~ oddsmith.identifier(catalog) if catalog else "")) %}
    {{ return(found | map(attribute="namespace") | map("lower") | map("trim", "`") | list) }}
{% endmacro %}
