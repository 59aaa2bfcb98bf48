{# The records' values at these JSON pointers, as the text columns c0, c1, ... #}
{% macro json_cells(records, pointers) %}
    (
        select
            {% for pointer in pointers %}
                cells[{{ loop.index }}] as c{{ loop.index0 }} {{ "" if loop.last else "," }}
            {% endfor %}
        from
            (
                select json_extract_string(json, {{ oddsmith.text_list(pointers) }}) as cells
                from {{ records }}
            ) as extracted
    )
{% endmacro %}
