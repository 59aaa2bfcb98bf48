{# An expression over a row's inputs, behind the `term_check` of these features. #}
{% macro _with_term_check(model, expression, features=none) %}
    {% set check = oddsmith._term_check(dict(model, features=features or model.features)) if model else none %}
    {{ return("case when " ~ check ~ " = 1 then " ~ expression ~ " end" if check else expression) }}
{% endmacro %}
