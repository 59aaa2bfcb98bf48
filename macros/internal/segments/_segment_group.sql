{# The one of `group_by` that holds a model's segments: the column that routes them, or `segment`. #}
{% macro _segment_group(model, group_by) %}
    {% if not oddsmith._is_segmented(model) %} {{ return(none) }} {% endif %}
    {% for wanted in (model.segments[0].route.get("column"), "segment") if wanted %}
        {% for name in oddsmith._as_list(group_by) if name | lower == wanted | lower %}
            {{ return(name) }}
        {% endfor %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}
