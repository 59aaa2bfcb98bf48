{# Whether two bins of one input share a level or part of a range. #}
{% macro _bins_overlap(one, other) %}
    {% for lower, upper in one.get("ranges", []) %}
        {% for start, end in other.get("ranges", []) if (none in (lower, end) or lower < end) and (none in (start, upper) or start < upper) %}
            {{ return(true) }}
        {% endfor %}
    {% endfor %}
    {{ return(one.get("levels", []) | select("in", other.get("levels", [])) | list | length > 0) }}
{% endmacro %}
