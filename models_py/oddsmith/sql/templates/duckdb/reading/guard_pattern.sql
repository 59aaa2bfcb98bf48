{#
    Matches the whole of any text that our CSV files write behind an apostrophe: what could start
    a spreadsheet formula, and what the reader would otherwise trim or take for missing. The reader
    takes the apostrophe off again. Text that starts with apostrophes of its own gets one more.
#}
{% macro guard_pattern() %}
    {% set space = "[\\s\\xa0]" %}
    {% set markers = oddsmith.missing_markers() | join("|") | replace(".", "[.]") %}
    {{ return("(?s)'*(([-=+@]|" ~ space ~ ").*|.*" ~ space ~ "|" ~ markers ~ ")") }}
{% endmacro %}
