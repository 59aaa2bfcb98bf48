{% for name in ("full", "aic", "bic", "lasso", "final") %}
    select
        '{{ name }}' as model,
        case when split = 'train' then 'in-sample' else 'held-out' end as sample,
        loan_id,
        bad,
        {{ oddsmith.probability(ref("german_" ~ name)) }} as probability
    from {{ ref("stg_german") }}
    {% if not loop.last %}
        union all
    {% endif %}
{% endfor %}
