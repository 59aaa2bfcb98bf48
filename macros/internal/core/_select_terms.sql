{# Named SQL expressions over a relation, as a relation. `before` starts the select list. #}
{% macro _select_terms(relation, expressions, before=[]) %}
    {% set terms = zip(expressions.values(), oddsmith._identifiers(expressions | list)) | map("join", "\nas ") | list %}
    (select {{ (before + terms) | join(", ") }} from {{ oddsmith._unaliased(relation) }} as source)
{% endmacro %}
