{#
    The confusion counts at every cutoff, as a relation: the groups, `risk` (rows above it are
    predicted bad), `cutoff` (the same on the user's scale), tn, fp, fn and tp. With `points`, both
    ends are kept and, between them, one cutoff for each equal stretch of the ROC curve's path.
#}
{% macro _cutoff_counts(known, by, weight, higher_is, points=none) %}
    {% set totals = {
        "all_bads": oddsmith._as_number("sum(bads)"),
        "all_goods": oddsmith._as_number("sum(goods)"),
        "worst_bad": "max(case when bads > 0 then risk end)",
        "worst_good": "max(case when goods > 0 then risk end)",
    } %}
    {% set stretches = oddsmith._whole_number("points", points, 2, 1000000) - 1 if points is not none %}
    {% set is_long = "2 * " ~ stretches ~ " * bads > all_bads or 2 * " ~ stretches ~ " * goods > all_goods" %}
    {% set lowest = "min(risk)" if points is none else "min(least_risk)" %}
    {% set columns = by.prefix ~ totals | join(", ") %}
    (
        with
            counted as (
                {% if points is none %}select * from {{ known }} as known where bads + goods > 0
                {% else %}
                    select * from {{ oddsmith._pooled_risks(known, by, totals, is_long) }} as pooled
                {% endif %}
            ),

            running as (
                select *
                from
                    (
                        {{ oddsmith._running_totals("counted", by, distinct=points is none, merged=true) }}
                    ) as running
                    {{ oddsmith._join_groups("counted", by, totals) }}
            ),

            chosen as (
                {% if points is none %}
                    select {{ columns }}, risk, bads_so_far, goods_so_far from running
                {% else %}
                    select
                        {{ by.prefix }}
                        {% for name in totals %} max({{ name }}) as {{ name }},
                        {% endfor %}
                        max(risk) as risk,
                        max(bads_so_far) as bads_so_far,
                        max(goods_so_far) as goods_so_far
                    from running
                    group by
                        {{ by.prefix }}
                        least(
                            {{ stretches - 1 }},
                            floor(
                                {{ stretches }} * case
                                    when all_bads > 0 and all_goods > 0
                                    then (bads_so_far / all_bads + goods_so_far / all_goods) / 2
                                    else (bads_so_far + goods_so_far) / (all_bads + all_goods)
                                end
                            )
                        )
                {% endif %}
            ),

            {# Sums of fractional weights differ in the last digit, so "none left" is found by risk. #}
            steps as (
                select
                    {{ by.prefix }} risk,
                    goods_so_far as tn,
                    case when risk < worst_good then all_goods - goods_so_far else 0 end as fp,
                    bads_so_far as fn,
                    case when risk < worst_bad then all_bads - bads_so_far else 0 end as tp
                from chosen
                union all
                select
                    {{ by.prefix }} least(
                        {{ oddsmith._round_down(lowest) }} - 1,
                        {{ lowest }} - abs({{ lowest }}) * 1e-9
                    ),
                    0,
                    sum(goods),
                    0,
                    sum(bads)
                from counted {{ by.group }}
                having count(*) > 0
            )

        select
            {{ by.prefix }} risk,
            {{ oddsmith._finite(oddsmith._on_user_scale("risk", higher_is)) }} as cutoff
            {% for name in ("tn", "fp", "fn", "tp") %}
                , {{ oddsmith._as_count(name, weight) }} as {{ name }}
            {% endfor %}
        from steps
    )
{% endmacro %}
