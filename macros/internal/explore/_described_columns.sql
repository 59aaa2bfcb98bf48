{# `explored_columns` as a relation of described_position, described_name, kind and rounding_error. #}
{% macro _described_columns(columns) %}
    (
        select *
        from
            (
                values
                    {% for column in columns or [{"name": "", "kind": ""}] %}
                        (
                            {{ loop.index }},
                            {{ oddsmith._text(column.name) }},
                            {{ oddsmith._text(column.kind) }},
                            {{ oddsmith._rounding_error(column.kind) }}
                        )
                        {{ "," if not loop.last }}
                    {% endfor %}
            ) as listed(described_position, described_name, kind, rounding_error)
    )
{% endmacro %}
