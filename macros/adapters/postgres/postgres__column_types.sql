{# There is no DESCRIBE, so one row of NULLs shows first the names and then the types. #}
{% macro postgres__column_types(relation) %}
    {% set blank = "(select source.* from (select 1) as one left join (" ~ oddsmith._no_rows(oddsmith._select_all(relation)) ~ ") as source on true) as oddsmith_blank" %}
    {% set names = oddsmith._fetch("select json_object_keys(row_to_json(oddsmith_blank)) as name from " ~ blank) | map(attribute="name") | list %}
    {% set sql %}
        select
            case
                when pg_type.typcategory in ('S', 'E') then 'text'
                else format_type(case when pg_type.typtype = 'd' then pg_type.typbasetype else pg_type.oid end, null)
            end as native
        from {{ blank }}
        cross join unnest(cast(array[
            {% for column in oddsmith._identifiers(names) %} pg_typeof({{ column }}) {{ "," if not loop.last }} {% endfor %}
        ] as oid[])) with ordinality as found(oddsmith_type, oddsmith_place)
        inner join pg_type on pg_type.oid = oddsmith_type
        order by oddsmith_place
    {% endset %}
    {{ return(zip(names, oddsmith._fetch(sql) | map(attribute="native")) | list) }}
{% endmacro %}
