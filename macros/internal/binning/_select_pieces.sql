{# Pieces as a query. Limits and levels are text, which holds dates and loses no digit. #}
{% macro _select_pieces(pieces) %}
    {% set rows = [] %}
    {% for piece in pieces %}
        {% set cells = [oddsmith._text(piece.feature), piece.bin | int, oddsmith._text(piece.kind)] %}
        {% for key in ("lower", "upper", "level") %}
            {% do cells.append(oddsmith.as_text("null") if piece[key] is none else oddsmith._text(piece[key])) %}
        {% endfor %}
        {% do rows.append("(" ~ cells | join(", ") ~ ")") %}
    {% endfor %}
    {% set names = oddsmith._identifiers(["feature", "bin", "kind", "lower", "upper", "level"]) %}
    {% if not rows %}
        {{ exceptions.raise_compiler_error("There are no bins to list.") }}
    {% endif %}
    {{ return("select * from (values " ~ rows | join(",\n") ~ ") as pieces (" ~ names | join(", ") ~ ")") }}
{% endmacro %}
