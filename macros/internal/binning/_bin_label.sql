{# Labels are made from the definition, so what is shown is what is applied. #}
{% macro _bin_label(bin, kind) %}
    {% set parts = [] %}
    {% for lower, upper in bin.get("ranges", []) %}
        {% do parts.append(
            ("(-inf" if lower is none else oddsmith._limit_label(lower, kind, "(%s", "[%s")) ~ ", "
            ~ ("inf)" if upper is none else oddsmith._limit_label(upper, kind, "%s]", "%s)"))
        ) %}
    {% endfor %}
    {% for level in bin.get("levels", []) %}
        {% set label = oddsmith._value_label(level, kind) %}
        {% set ambiguous = " | " in label or label in ("", "(missing)", "(unseen)", "(rare or unseen)") %}
        {% do parts.append('"' ~ label ~ '"' if ambiguous else label) %}
    {% endfor %}
    {% for key in ("missing", "unseen") if bin.get(key) %}
        {% do parts.append("(rare or unseen)" if key == "unseen" and bin.get("rare") else "(" ~ key ~ ")") %}
    {% endfor %}
    {{ return(parts | join(" | ")) }}
{% endmacro %}
