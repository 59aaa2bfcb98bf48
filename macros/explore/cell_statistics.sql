{#
    Two CTEs over the CTE `cells`. `ranked` has the finite cells of each column and class, with the
    value as `risk`. `statistics` has a row for each column and class: n, distinct_values, is_exact,
    minimum, maximum, mean, std_dev, skew and the `quantiles` (name: probability).

    A quantile is the mean of the sorted values over one row's width, starting at (n - 1) * p. With
    whole weights that is R's default, type 7; if a value weighs less than 1, so does that row.
#}
{% macro cell_statistics(by, target, quantiles, value="mean_value") %}
    {% set totals = {
        "n": "sum(members)",
        "unit": "greatest(least(1, min(members)), sum(members) * 1e-12)",
        "centre": "sum(members * risk) / sum(members)",
    } %}
    merged as (
        select
            {{ by.prefix }} sum(members) as members,
            min(least_value) as least_value,
            max(greatest_value) as greatest_value,
            case
                when min({{ value }}) = max({{ value }})
                then min({{ value }})
                else sum(members * {{ value }}) / sum(members)
            end as risk
        from {{ oddsmith.by_class("cells", target) }} as classed
        where {{ oddsmith.finite("least_value") }} is not null
        group by {{ by.prefix }} slot, cell
    ),

    ranked as (
        select *
        from
            ({{ oddsmith.sorted_totals("merged", by, ["members"]) }}) as running
            {{ oddsmith.join_groups("merged", by, totals) }}
    ),

    moments as (
        select
            {{ by.prefix }} max(n) as n,
            count(*) as cell_count,
            max(greatest_value - least_value) = 0 as is_exact,
            min(least_value) as minimum,
            max(greatest_value) as maximum,
            max(centre) as centre,
            sum(members * power(risk - centre, 2)) / max(n) as m2,
            sum(members * power(risk - centre, 3)) / max(n) as m3
            {% for name, probability in quantiles.items() %}
                {% set start = "(n - unit) * " ~ oddsmith.number(probability) %}
                {% set overlap = "least(members_so_far, " ~ start ~ " + unit) - greatest(members_so_far - members, " ~ start ~ ")" %}
                {% set touched = "case when " ~ overlap ~ " > 0 then " %},
                case
                    when min({{ touched }} risk end) = max({{ touched }} risk end)
                    then min({{ touched }} risk end)
                    else
                        sum({{ touched }} risk * ({{ overlap }}) end)
                        / sum({{ touched }} {{ overlap }} end)
                end as {{ name }}
            {% endfor %}
        from ranked {{ by.group }}
    ),

    statistics as (
        select
            moments.*,
            case when is_exact then cell_count end as distinct_values,
            case
                when minimum = maximum then minimum else {{ oddsmith.finite("centre") }}
            end as mean,
            case
                when n > 1 and minimum = maximum
                then 0
                when n > 1
                then sqrt({{ oddsmith.finite("m2") }} * n / (n - 1))
            end as std_dev,
            case
                when n > 2 and cell_count > 1
                then
                    {{ oddsmith.finite("m3 / nullif(power(m2, 1.5), 0)") }}
                    * sqrt(n * (n - 1))
                    / (n - 2)
            end as skew
        from moments
    )
{% endmacro %}
