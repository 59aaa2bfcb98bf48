{#
    The one definition of PSI. `expected` is a relation of `subject`, `bin` and `members`, with every
    bin that is to be shown; `actual` has the groups too. Gives a row for each group and bin, with
    both counts, both shares and `psi`, the bin's term. A bin that is empty on one side counts
    there as half a row, in the total too; one that is empty on both adds nothing.
#}
{% macro _compare_shares(expected, actual, by) %}
    {% set whole = "over (partition by " ~ by.prefix ~ "subject)" %}
    (
        select
            {{ by.prefix }} subject,
            bin,
            expected,
            actual,
            expected_share,
            actual_share,
            case
                when expected_share is null or actual_share is null
                then null
                when expected + actual = 0
                then 0
                else (new_share - old_share) * ln(new_share / old_share)
            end as psi
        from
            (
                select
                    paired.*
                    {% for side, name in (("expected", "old"), ("actual", "new")) %}
                        {% set filled = "case when " ~ side ~ " = 0 and expected + actual > 0 then 0.5 else " ~ side ~ " end" %}
                        ,
                        {{ oddsmith._ratio(side, "sum(" ~ side ~ ") " ~ whole) }}
                        as {{ side }}_share,
                        {{ oddsmith._ratio(filled, "sum(" ~ filled ~ ") " ~ whole) }}
                        as {{ name }}_share
                    {% endfor %}
                from
                    (
                        select
                            {{ by.prefix }} subject,
                            bin,
                            {{ oddsmith._as_number("sum(expected)") }} as expected,
                            {{ oddsmith._as_number("sum(actual)") }} as actual
                        from
                            (
                                select
                                    {{ by.prefix }} subject, bin, 0 as expected, members as actual
                                from {{ actual }} as actual_counts
                                union all
                                select {{ by.prefix }} subject, bin, members, 0
                                from {{ expected }} as expected_counts
                                {% if by.names %}
                                    cross join
                                        (
                                            select distinct {{ by.names | join(", ") }}
                                            from {{ actual }} as actual_counts
                                        ) as periods
                                {% endif %}
                            ) as stacked
                        group by {{ by.prefix }} subject, bin
                    ) as paired
            ) as shares
    )
{% endmacro %}
