{# `kind` is table, view or macro table. With `column`, the comment is that column's. #}
{% macro comment_on(kind, relation, comment, column=none) %}
    {% set name = oddsmith._table_name(relation) %}
    {% set subject = "column " ~ name ~ "." ~ oddsmith.identifier(column) if column else kind ~ " " ~ name %}
    {{ return("comment on " ~ subject ~ " is " ~ oddsmith._text(comment)) }}
{% endmacro %}
