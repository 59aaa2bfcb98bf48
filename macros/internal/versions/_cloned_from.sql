{# On DuckDB, `dbt clone` makes a view of the card alone. Its other tables are where that view reads. #}
{% macro _cloned_from(card) %}
    {% if target.type != "duckdb" or not card.schema %} {{ return(none) }} {% endif %}
    {% set sql %}
        select view_definition
        from information_schema.views
        where
            lower(table_catalog) = lower({{ oddsmith._text(card.database) if card.database else "current_database()" }})
            and lower(table_schema) = lower({{ oddsmith._text(card.schema) }})
            and lower(table_name) = lower({{ oddsmith._text(card.identifier) }})
    {% endset %}
    {# The definition leaves out the view's own database. #}
    {% set part = '("(?:[^"]|"")+"|\\w+)' %}
    {% for view in oddsmith._fetch(sql) %}
        {% set found = modules.re.search("(?i)select [*] from (?:" ~ part ~ "[.])?" ~ part ~ "[.]" ~ part ~ ";?$", view.view_definition) %}
        {% set names = [] %}
        {% for name in (found.groups() if found else []) %}
            {% do names.append(name[1:-1] | replace('""', '"') if name and name[0] == '"' else name or card.database) %}
        {% endfor %}
        {{ return(dict(zip(("database", "schema", "identifier"), names)) or none) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}
