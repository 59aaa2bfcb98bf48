{# Whether the column `split` says that the model was fitted on a row. #}
{% macro _in_sample(split) %}
    {{ return("coalesce(lower(trim(" ~ oddsmith.as_text(oddsmith.identifier(split)) ~ ")) in ('train', 'in-sample'), false)" if split else "false") }}
{% endmacro %}
