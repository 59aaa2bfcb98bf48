{# A model's name in the BI views: as `--name` takes it, with its schema unless that is the usual one. #}
{% macro _model_label(card) %}
    {% set relation = card.relation if card.features is defined else card %}
    {% set is_usual = (relation.schema | default("main", true)) | lower in ("main", "public", "default") %}
    {{ return(("" if is_usual else relation.schema ~ ".") ~ relation.identifier) }}
{% endmacro %}
