{# One row if a table or view answers to these one, two or three parts of a name. #}
{% macro named_tables(parts) %}
    {% set name, outer = oddsmith._text(parts[-1]), parts[:-1] %}
    select 1 as found
    from information_schema.tables
    where
        lower(table_name) = lower({{ name }})
        {% for part in outer %}
            and lower({{ oddsmith._text(part) }}) in (lower(table_schema), lower(table_catalog))
        {% endfor %}
    limit 1
{% endmacro %}
