{% macro tsql__has_type(column, kinds) %}
    {% set types, wanted = {
        "float": ["real"], "text": ["char", "varchar", "nchar", "nvarchar"],
        "date": ["date", "datetime", "datetime2", "smalldatetime", "datetimeoffset"],
    }, [] %}
    {% for kind in kinds %} {% do wanted.extend(types.get(kind, [])) %} {% endfor %}
    {{ return("cast(sql_variant_property(" ~ column ~ ", 'BaseType') as sysname)" ~ " in ('" ~ wanted | join("', '") ~ "')") }}
{% endmacro %}
