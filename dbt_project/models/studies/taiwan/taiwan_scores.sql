{% for name, event_weight in (("plain", 1), ("weighted", 3)) %}
    select
        '{{ name }}' as model,
        'in-sample' as sample,
        id,
        bad,
        case when bad = 1 then {{ event_weight }} else 1 end as weight,
        {{ oddsmith.probability(ref("taiwan_" ~ name)) }} as probability
    from {{ ref("raw_taiwan") }}
    union all
{% endfor %}
select
    'card',
    case when split = 'train' then 'in-sample' else 'held-out' end,
    id,
    bad,
    1,
    {{ oddsmith.probability(ref("taiwan_card")) }}
from {{ ref("stg_taiwan") }}
