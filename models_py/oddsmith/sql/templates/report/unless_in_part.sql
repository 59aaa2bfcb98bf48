{# A column, with NULL for the rows whose column of `labels` names this part. #}
{% macro unless_in_part(column, part, labels="oddsmith_part") %}
    case
        when {{ oddsmith.identifier(labels) }} <> {{ oddsmith._text(part) }}
        then {{ oddsmith.identifier(column) }}
    end
{% endmacro %}
