{# Pieces as a query. Limits and levels are text, which holds dates and loses no digit. #}
{% macro select_pieces(pieces) %}
    {% for piece in pieces %}
        select
            {{ oddsmith.text(piece.feature) }} as feature,
            {{ piece.bin }} as bin,
            {{ oddsmith.text(piece.kind) }} as kind
            {% for key in ("lower", "upper", "level") %}
                ,
                {{ oddsmith.as_text("null") if piece[key] is none else oddsmith.text(piece[key]) }}
                as {{ oddsmith.identifier(key) }}
            {% endfor %}
        {% if not loop.last %}
            union all
        {% endif %}
    {% endfor %}
{% endmacro %}
