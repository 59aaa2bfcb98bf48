{# One row whose `same` is true if the table exists with just these columns and types, in order. #}
{% macro has_columns(table, types) %}
    {% set wanted = [] %}
    {% for name, type in types.items() %}
        {% do wanted.append("cast(" ~ oddsmith.text(name) ~ " as name) || ' ' || " ~ oddsmith.text(type)) %}
    {% endfor %}
    select
        array_agg(
            attname
            || ' '
            || case
                when typname = 'numeric'
                then format_type(atttypid, atttypmod)
                else cast(typname as text)
            end
            order by attnum
        )
        = array[{{ wanted | join(", ") }}] as same
    from pg_attribute
    inner join pg_type on atttypid = pg_type.oid
    where attrelid = to_regclass({{ oddsmith.text(oddsmith.table_name(table)) }}) and attnum > 0
{% endmacro %}
