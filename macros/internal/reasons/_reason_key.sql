{# A feature's name as reason codes match it: in any letter case, and a pair in either order. #}
{% macro _reason_key(feature) %}
    {{ return((feature | lower).split(":") | sort | join(":")) }}
{% endmacro %}
