{# A row's frequency weight: 1 without a column. One that cannot be a count stops the query. #}
{% macro row_weight(column=none) %}
    {% if column is none %} {{ return("1") }} {% endif %}
    {% set value = oddsmith.as_number(oddsmith.identifier(column)) %}
    {% set opening = 'Weight "' ~ column ~ '" holds ' %}
    {% set advice = ". Give every row a finite weight of zero or more." %}
    case
        when {{ value }} >= 0 and {{ value }} < {{ oddsmith.number("inf") }}
        then {{ value }}
        else
            {{ oddsmith.fail(oddsmith.text(opening) ~ " || coalesce(" ~ oddsmith.as_text(value) ~ ", 'a missing value') || " ~ oddsmith.text(advice)) }}
    end
{% endmacro %}
