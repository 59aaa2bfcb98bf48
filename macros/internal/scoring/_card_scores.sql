{# The parts of `scores` for a scorecard. It adds up in the order of `probability`, to the same bits. #}
{% macro _card_scores(relation, model, keep, reasons, against, codes, points, bins, unseen) %}
    {% set effects, shares, details = [], [], [] %}
    {% for feature in model.features %}
        {% do effects.append("oddsmith_effect_" ~ loop.index0) %}
        {% do shares.append("oddsmith_points_" ~ loop.index0) %}
        {% if points %}
            {% do details.append("cast(" ~ shares[-1] ~ " as bigint) as " ~ oddsmith.identifier("base_points" if loop.first else "points_" ~ feature)) %}
        {% endif %}
        {% if bins and not loop.first %}
            {% do details.append("oddsmith_bin_" ~ loop.index0 ~ " as " ~ oddsmith.identifier("bin_" ~ feature)) %}
        {% endif %}
    {% endfor %}
    {% set ranking = oddsmith._reason_keys(oddsmith._reason_groups(model, against, codes)) if reasons else {"terms": {} } %}
    {% set also, following = dict(ranking.terms), [] %}
    {% if unseen %}
        {# With bins, the effects are not found until the same step as the count. #}
        {% set flags = oddsmith._unseen_flags(model, by_effect=not bins) %}
        {% do also.update(oddsmith_searched_unseen=oddsmith._sum_of(flags.searched or ["0"])) %}
        {% do following.append(oddsmith._sum_of(["oddsmith_searched_unseen"] + flags.derived) ~ " as oddsmith_unseen") %}
    {% endif %}
    {% set rows = oddsmith._feature_shares(relation, model, keep, bins, also, following) %}
    {% set top = oddsmith._top_reasons(rows, ranking, reasons) if reasons else {"relation": rows, "columns": []} %}
    {{ return({
        "relation": top.relation,
        "probability": oddsmith._logistic(oddsmith._sum_of(effects)),
        "score": "cast(" ~ oddsmith._sum_of(shares) ~ " as bigint)",
        "details": top.columns + details,
    }) }}
{% endmacro %}
