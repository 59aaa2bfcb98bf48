{# One row with the columns cut_1, ..., at the quantiles of `value`. Ties leave the last ones NULL. #}
{% macro _band_cuts(relation, value, bands, weight) %}
    (
        select
            {% for place in range(1, bands) %}
                max(
                    case when place = {{ place }} then cut end
                ) as cut_{{ place }} {{ "," if not loop.last }}
            {% endfor %}
        from
            (
                select cut, row_number() over (order by cut) as place
                from ({{ oddsmith._rank_cuts(relation, value, bands, weight) }}) as cuts
            ) as numbered
    )
{% endmacro %}
