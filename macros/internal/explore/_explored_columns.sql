{#
    The columns to explore, each as {name, kind, is_number, position}: those asked for, or else all
    that are `wanted` ("numbers", "levels" or "all") and have no other job. Empty while dbt is
    parsing, or compiling before the relation is built.
#}
{% macro _explored_columns(relation, columns, wanted, target, weight, group_by, most=1000) %}
    {% if not execute or (
        flags.WHICH in ("compile", "generate") and relation is not string and not oddsmith._table_exists(relation)
    ) %}
        {{ return([]) }}
    {% endif %}
    {% set jobs = ([target, weight] + ([group_by] if group_by is string else (group_by or []) | list)) | select | map("lower") | list %}
    {% set known, found = {}, [] %}
    {% for name, kind in oddsmith._column_types(relation).items() %}
        {% set column = {"name": name, "kind": kind, "is_number": kind in ("integer", "number", "float")} %}
        {% do known.update({name | lower: column}) %}
        {% set fits = {"numbers": column.is_number, "levels": kind in ("text", "boolean"), "all": true}[wanted] %}
        {% if not columns and fits and name | lower not in jobs %}
            {% do found.append(dict(column, position=found | length + 1)) %}
        {% endif %}
    {% endfor %}
    {% for name in ([columns] if columns is string else columns or []) | unique %}
        {% set column = known.get(name | lower) %}
        {% if not column %}
            {{ exceptions.raise_compiler_error('There is no column "' ~ name ~ '" to explore. Check its name.') }}
        {% elif wanted == "numbers" and not column.is_number %}
            {{ exceptions.raise_compiler_error('Column "' ~ name ~ '" does not hold numbers. Leave it out, or look at its levels.') }}
        {% endif %}
        {% do found.append(dict(column, position=found | length + 1)) %}
    {% endfor %}
    {% if found | length > most %}
        {{ exceptions.raise_compiler_error("This table takes at most " ~ most ~ " columns, not " ~ found | length ~ ". Name the ones you want.") }}
    {% endif %}
    {{ return(found) }}
{% endmacro %}
