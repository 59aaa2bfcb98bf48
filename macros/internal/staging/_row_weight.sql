{#
    A row's frequency weight: 1 without a column. One that cannot be a count stops the query, unless
    the SQL `outcome` is given and is NULL: such a row is not measured, so it then weighs nothing.
#}
{% macro _row_weight(column=none, outcome=none) %}
    {% if column is none %} {{ return("1") }} {% endif %}
    {% set value = oddsmith._as_number(oddsmith.identifier(column)) %}
    {% set opening = 'Weight "' ~ column ~ '" holds ' %}
    {% set advice = ". Give every row a finite weight of zero or more, and under 1e15." %}
    case
        when {{ value }} >= 0 and {{ value }} < {{ oddsmith._number(1e15) }}
        then {{ value }}
        {% if outcome %} when {{ outcome }} is null then 0 {% endif %}
        else
            {{ oddsmith._fail(oddsmith._text(opening) ~ " || coalesce(" ~ oddsmith.as_text(value) ~ ", 'a missing value') || " ~ oddsmith._text(advice)) }}
    end
{% endmacro %}
