{# A row for each column of the table that a view or a materialized view reads. #}
{% macro views_of(table) %}
    select objid
    from pg_depend
    where
        classid = to_regclass('pg_rewrite')
        and refobjid = to_regclass({{ oddsmith._text(oddsmith._table_name(table)) }})
{% endmacro %}
