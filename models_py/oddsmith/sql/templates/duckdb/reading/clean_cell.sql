{# A cell's text, or NULL when it is missing. The model's own `levels` are never altered. #}
{% macro clean_cell(cell, markers, levels=[]) %}
    {% set missing = oddsmith.text_list(([""] + markers) | reject("in", levels) | list) %}
    {% set trimmed = "trim(" ~ cell ~ ", ' ' || chr(9) || chr(160))" %}
    case
        {% if levels %}
            when list_contains({{ oddsmith.text_list(levels) }}, {{ cell }}) then {{ cell }}
        {% endif %}
        when list_contains({{ missing }}, {{ cell }})
        then null
        {# Most cells have nothing to take off either end, which is quicker to see than to try. #}
        when regexp_full_match({{ cell }}, '(?s)[!-&(-~](.*[!-~])?')
        then {{ cell }}
        when list_contains({{ missing }}, {{ trimmed }})
        then null
        when
            starts_with({{ cell }}, '''')
            and regexp_full_match({{ cell }} [2:], {{ oddsmith._text(oddsmith.guard_pattern()) }})
        then {{ cell }} [2:]
        else {{ trimmed }}
    end
{% endmacro %}
