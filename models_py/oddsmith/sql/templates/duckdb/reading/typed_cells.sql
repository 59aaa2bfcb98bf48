{#
    A relation with each column read as decided. A reading is {column, name, kind} and, as its kind
    needs them, markers, levels, decimal, as_fraction, order and last_year: see io/readings.py.
#}
{% macro typed_cells(relation, readings) %}
    (
        select
            {% for reading in readings %}
                {% set cell = oddsmith.identifier("cell_" ~ loop.index) %}
                {% if reading.kind == "unchanged" %} {{ cell }}
                {% elif reading.kind == "number" %}
                    {{ oddsmith.cell_number(cell, reading.decimal, reading.as_fraction) }}
                {% elif reading.kind == "bit" %} cast({{ oddsmith.cell_boolean(cell) }} as double)
                {% elif reading.kind == "boolean" %} {{ oddsmith.cell_boolean(cell) }}
                {% elif reading.kind in ("date", "timestamp") %}
                    cast(
                        coalesce(
                            {% if reading.last_year %}
                                {% set day = oddsmith.cell_date(cell, reading.order) %}
                                {% set centuries = "floor((" ~ reading.last_year | int ~ " - year(" ~ day ~ ")) / 100)" %}
                                {{ day }} + to_centuries(cast({{ centuries }} as integer)),
                            {% elif reading.order %}{{ oddsmith.cell_date(cell, reading.order) }},
                            {% endif %}
                            {{ oddsmith.cell_date(cell, "sure") }}
                        ) as {{ reading.kind }}
                    )
                {% elif reading.kind == "integer" %} cast({{ cell }} as bigint)
                {% else %} {{ oddsmith.as_text(cell) }}
                {% endif %}
                as {{ oddsmith.identifier(reading.name) }} {{ "" if loop.last else "," }}
            {% endfor %}
        from
            (
                select
                    {% for reading in readings %}
                        {% set column = oddsmith.identifier(reading.column) %}
                        {{ column if reading.markers is none else oddsmith.clean_cell(column, reading.markers, reading.levels) }}
                        as {{ oddsmith.identifier("cell_" ~ loop.index) }} {{ "" if loop.last else "," }}
                    {% endfor %}
                from {{ relation }} as source
            ) as cleaned
    )
{% endmacro %}
