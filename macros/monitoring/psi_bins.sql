{% macro psi_bins(relation, column, baseline, bands=10, weight=none, group_by=none, baseline_weight=none) %}
    {% set by = oddsmith._grouping(group_by) %}
    {% set bands = none if bands is none else oddsmith._whole_number("bands", bands, 2, 100) %}
    {% set value = (oddsmith._as_number if bands else oddsmith._spelled)(oddsmith.identifier(column)) %}
    {% set terms = dict(by.terms, x=value, members=oddsmith._row_weight(weight)) %}
    {% set old = oddsmith._select_terms(baseline, {"x": value, "members": oddsmith._row_weight(baseline_weight)}) %}
    with
        {% if bands %}
            psi_cuts as (
                select * from {{ oddsmith._band_cuts(old, "x", bands, "members") }} as cuts
            ),
        {% endif %}
        {% for name, rows, keys in (("psi_old", old, ""), ("psi_new", oddsmith._select_terms(relation, terms), by.prefix)) %}
            {{ name }} as (
                select {{ keys }} 0 as subject, bin, sum(members) as members
                from
                    (
                        select
                            {{ keys }} members,
                            {{ oddsmith._band_number("x", bands) if bands else "x" }} as bin
                        from {{ rows }} as numbers {{ "cross join psi_cuts" if bands }}
                    ) as binned
                group by {{ keys }} bin
            ) {{ "," if not loop.last }}
        {% endfor %}

    select
        {{ by.output }} bin,
        {% for name, shift in (("lower", 1), ("upper", 0)) if bands %}
            case
                bin
                {% for place in range(1, bands) %}
                    when {{ place + shift }} then cut_{{ place }}
                {% endfor %}
            end as {{ oddsmith.identifier(name) }},
        {% endfor %}
        {{ oddsmith._as_count("expected", baseline_weight) }} as baseline_rows,
        {{ oddsmith._as_count("actual", weight) }} as {{ oddsmith.identifier("rows") }},
        expected_share as baseline_share,
        actual_share as share,
        psi
    from
        {{ oddsmith._compare_shares("psi_old", "psi_new", by) }}
        as compared {{ "cross join psi_cuts" if bands }}
    order by {{ by.order_prefix }} compared.bin nulls last
{% endmacro %}
