{#
    DuckDB only. A condition that stops a persistent macro once its model has been replaced.

    A macro cannot name a table of its own file, which may be attached under any name, but it can
    read the catalog. So `stamp` is put in the comments of `<name>_fit` and of the list of macros.
    Storing a version replaces `<name>_fit`, comment and all. Counting both means that an attached
    backup, which has both, cannot vouch for a file that has only the list.
#}
{% macro still_current(model, listing, stamp) %}
    {% set counts = [] %}
    {% for schema, name in ((model.relation.schema, model.relation.identifier ~ "_fit"), (listing.schema, listing.identifier)) %}
        {% do counts.append(
            "count(case when lower(schema_name) = lower(" ~ oddsmith._text(schema) ~ ") and lower(table_name) = lower("
            ~ oddsmith._text(name) ~ ") then 1 end)"
        ) %}
    {% endfor %}
    {% set message = 'The model "' ~ model.relation.identifier ~ '" has changed since this macro was made from its version '
        ~ model.fit.version ~ ". Make the macros again: oddsmith bi, or dbt run." %}
    (
        select
            case
                when {{ counts[0] }} > 0 and {{ counts[0] }} = {{ counts[1] }}
                then true
                else {{ oddsmith._fail(oddsmith._text(message)) }}
            end
        from duckdb_tables()
        where contains(comment, {{ oddsmith._text(stamp) }})
    )
{% endmacro %}
