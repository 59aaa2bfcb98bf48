{# One row whose `same` is true if the table exists with just these columns and types, in order. #}
{% macro has_columns(table, types) %}
    {% set wanted = [] %}
    {% for name, type in types.items() %}
        {% do wanted.append("cast(" ~ oddsmith._text(name) ~ " as name) || ' ' || " ~ oddsmith._text(type)) %}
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
    where attrelid = to_regclass({{ oddsmith._text(oddsmith._table_name(table)) }}) and attnum > 0
{% endmacro %}
