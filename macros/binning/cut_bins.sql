{% macro cut_bins(column, cuts) %}
    {{ oddsmith._select_pieces(oddsmith._bin_pieces(column, cuts=cuts)) }}
{% endmacro %}
