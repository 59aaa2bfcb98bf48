{% macro spark__stored_models(name) %}
    {% set found = [] %}
    {% for schema in oddsmith._spark_schemas() | sort if not schema.endswith("oddsmith_versions") %}
        {% set own = name[schema | length + 1:] if name.lower().startswith(schema ~ ".") else name %}
        {% set table = {"database": none, "schema": schema, "identifier": own} %}
        {% if oddsmith._table_exists(table) and "format_version" in oddsmith._column_types(oddsmith._table_name(table)) %}
            {% do found.append({"table_schema": schema, "table_name": own}) %}
        {% endif %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}
