{# `keep`, less a column named segment that chose the segments, as scoring writes that itself. #}
{% macro _kept_beside_segment(model, keep) %}
    {% set kept = [] %}
    {% for column in oddsmith._as_list(keep) %}
        {% if column | lower != "segment" %} {% do kept.append(column) %}
        {% elif model and model.segments[0].route.get("column", "") | lower != "segment" %}
            {{ exceptions.raise_compiler_error('The column "' ~ column ~ '" cannot be kept, because scoring writes one of that name. Rename it.') }}
        {% endif %}
    {% endfor %}
    {{ return(kept) }}
{% endmacro %}
