{% for column in ("LOAN", "MORTDUE", "VALUE", "YOJ", "DEROG", "DELINQ", "CLAGE", "NINQ", "CLNO", "DEBTINC") %}
    {{ oddsmith.rank_bins(ref("stg_hmeq"), column, bins=12) }}
    {% if not loop.last %}
        union all
    {% endif %}
{% endfor %}
