{# One of three whole numbers, by what a row holds for one of `watched_inputs`. #}
{% macro _input_case(watched, seen, missing, unseen) %}
    {% set bins = [watched.bins.seen, {"missing": true}, watched.bins.unseen] %}
    {{ return(oddsmith._bin_case(watched.input, bins, [seen | string, missing | string, unseen | string])) }}
{% endmacro %}
