{% macro group_bins(column, groups) %}
    {{ oddsmith.select_pieces(oddsmith.bin_pieces(column, groups=groups)) }}
{% endmacro %}
