{# The rows of each of `relations`, one after another. Only DuckDB promises to keep their order. #}
{% macro in_turn(relations) %}
    {% for relation in relations %}
        {{ oddsmith._select_all(relation) }} {{ "union all" if not loop.last }}
    {% endfor %}
{% endmacro %}
