{% macro group_bins(column, groups) %}
    {{ oddsmith._select_pieces(oddsmith._bin_pieces(column, groups=groups)) }}
{% endmacro %}
