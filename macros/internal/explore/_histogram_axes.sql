{#
    For each column of the CTE `cells`, the narrowest round width that needs at most `bins` bins:
    axis_name, axis_digits, `width` in slots, first_bin and last_bin. Bin k ends at slot k * width.
#}
{% macro _histogram_axes(bins, tail) %}
    {% set widths = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000, 20000, 50000] %}
    select
        column_name as axis_name,
        digits as axis_digits,
        min(width) as width,
        ceil(first_slot / min(width)) as first_bin,
        ceil(last_slot / min(width)) as last_bin
    from {{ oddsmith._central_cells(tail) }} as central
    cross join (values ({{ widths | join("), (") }})) as widths(width)
    where
        ceil(last_slot / width) - ceil(first_slot / width)
        < {{ oddsmith._whole_number("bins", bins, 2, 200) }}
    group by column_name, digits, first_slot, last_slot
{% endmacro %}
