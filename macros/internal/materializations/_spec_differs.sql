{# A stored spec has its shorthands written out: `split: 0.2` is there as `split: {test: 0.2}`. #}
{% macro _spec_differs(given, stored) %}
    {% if given is mapping and stored is mapping %}
        {% for key in given if key | string not in stored or oddsmith._spec_differs(given[key], stored[key | string]) %}
            {{ return(true) }}
        {% endfor %}
        {{ return(given | length != stored | length) }}
    {% elif stored is mapping %}
        {{ return(given != stored | list and given not in stored.values()) }}
    {% endif %}
    {{ return(given != stored and given | string != stored | string) }}
{% endmacro %}
