{# The text behind a guarding apostrophe, or NULL when the cell has none. #}
{% macro unguarded(cell) %}
    case
        when
            starts_with({{ cell }}, '''')
            and regexp_full_match({{ cell }} [2:], {{ oddsmith._text(oddsmith.guard_pattern()) }})
        then {{ cell }} [2:]
    end
{% endmacro %}
