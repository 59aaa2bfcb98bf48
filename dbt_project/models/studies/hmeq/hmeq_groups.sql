{% set groups = {
    "JOB": [["Sales", "Self"], ["Mgr", "Other"], "ProfExe", "Office", none],
    "DELINQ": [["(-inf, 0]", none], "(0, 1]", "(1, 2]", "(2, 4]", "(4, inf)"],
    "VALUE": [none, "(-inf, 45900]", "(89000, 120000]", ["(45900, 89000]", "(120000, inf)"]],
    "YOJ": [["(22, inf)", none], "(0.4, 2.9]", ["(-inf, 0.4]", "(2.9, 22]"]],
    "CLNO": [["(35, inf)", none], "(-inf, 8]", "(8, 35]"],
    "DEBTINC": [none, "(41, inf)", "(-inf, 41]"],
    "REASON": ["HomeImp", ["DebtCon", none]],
    "DEROG": [["(-inf, 0]", none], "(0, 1]", "(1, 2]", "(2, inf)"],
    "NINQ": [["(-inf, 0]", none], "(0, 1]", "(1, 3]", "(3, 4]", "(4, inf)"],
    "LOAN": ["(-inf, 7000]", "(7000, inf)"],
    "MORTDUE": ["(-inf, 37000]", "(73000, 106000]", ["(37000, 73000]", "(106000, inf)", none]],
} %}

{% for column, own in groups.items() %}
    {{ oddsmith.group_bins(column, own) }}
    {% if not loop.last %}
        union all
    {% endif %}
{% endfor %}
