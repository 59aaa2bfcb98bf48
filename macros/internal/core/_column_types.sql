{#
    A relation's columns, in order, each as one of: integer, number, float (single precision),
    text, boolean, date, other.
#}
{% macro _column_types(relation) %}
    {% do oddsmith._only_on(["duckdb", "postgres", "spark"], "This macro, which reads a table's columns,", "Run it where the card is fitted.") %}
    {% if relation is not string and "__dbt__cte__" in relation | string %}
        {{ exceptions.raise_compiler_error(
            "The columns of an ephemeral model cannot be read: " ~ relation ~ ". Materialize it as a view or table."
        ) }}
    {% endif %}
    {% set patterns = {
        "integer": "u?(tiny|small|big|huge)?int(eger)?",
        "number": "double( precision)?|(decimal|numeric)([(].*[)])?",
        "float": "float|real",
        "text": "(varchar|string|text|enum|uuid|char|char(acter)?( varying)?)([(].*[)])?",
        "boolean": "boolean",
        "date": "date|timestamp[a-z_ ]*",
    } %}
    {% set kinds, types = {}, {} %}
    {% for name, native in adapter.dispatch("column_types", "oddsmith")(relation) %}
        {% for kind, pattern in patterns.items() if native not in kinds and modules.re.fullmatch("(?is)" ~ pattern, native) %}
            {% do kinds.update({native: kind}) %}
        {% endfor %}
        {% do types.update({name: kinds.get(native, "other")}) %}
    {% endfor %}
    {{ return(types) }}
{% endmacro %}

{% macro default__column_types(relation) %}
    {% set columns = [] %}
    {% for column in oddsmith._fetch("describe " ~ oddsmith._select_all(relation)) %}
        {% do columns.append([column.column_name, column.column_type]) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}
