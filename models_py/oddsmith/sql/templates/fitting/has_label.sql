{# 1 where a numeric or boolean column holds the number `label`, and 0 where it holds another. #}
{% macro has_label(column, label) %}
    {% set value = oddsmith._label_number(oddsmith.identifier(column)) %}
    {{ return("cast(" ~ value ~ " = " ~ oddsmith._number(label) ~ " as integer)") }}
{% endmacro %}
