{% macro cut_bins(column, cuts) %}
    {{ oddsmith.select_pieces(oddsmith.bin_pieces(column, cuts=cuts)) }}
{% endmacro %}
