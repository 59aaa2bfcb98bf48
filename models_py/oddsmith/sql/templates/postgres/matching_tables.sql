{# The tables and views that answer to a name in any letter case, the exact spelling first. #}
{% macro matching_tables(parts) %}
    {% set name, schema = oddsmith._text(parts[-1]), oddsmith._text(parts[-2]) if parts | length > 1 else none %}
    select relname as identifier, nspname as {{ oddsmith.identifier("schema") }}
    from pg_class
    inner join pg_namespace on relnamespace = pg_namespace.oid
    where
        relkind in ('r', 'p', 'v', 'm', 'f') and lower(relname) = lower({{ name }})
        {% if schema %} and lower(nspname) = lower({{ schema }})
        {% else %} and pg_table_is_visible(pg_class.oid)
        {% endif %}
        {% if parts | length > 2 %}
            and lower(current_database()) = lower({{ oddsmith._text(parts[0]) }})
        {% endif %}
    order by relname <> {{ name }}, nspname <> {{ schema or "''" }}, relname
{% endmacro %}
