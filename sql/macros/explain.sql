{% set levels = oddsmith._reason_baselines(model) %}
{% set features, bins, points, baselines = [], [], [], [] %}
{% for feature, rows in model.features.items() %}
    {% set labels = [] %}
    {% for row in rows %} {% do labels.append(oddsmith._text(row.bin)) %} {% endfor %}
    {% do features.append(oddsmith._text(feature)) %}
    {% do bins.append(labels[0] if loop.first else oddsmith._pick(oddsmith.identifier("bin_" ~ feature), labels, rows[0].position)) %}
    {% do points.append(oddsmith.identifier("base_points" if loop.first else "points_" ~ feature)) %}
    {% do baselines.append(oddsmith._number(levels[feature])) %}
{% endfor %}

select
    feature,
    bin,
    points,
    round(baseline - points, 3) as points_lost,
    score,
    model_version,
    card_hash,
    unnest(oddsmith_source)
from
    (
        select
            unnest([{{ features | join(", ") }}]) as feature,
            unnest([{{ bins | join(", ") }}]) as bin,
            unnest([{{ points | join(", ") }}]) as points,
            unnest([{{ baselines | join(", ") }}]) as baseline,
            score,
            model_version,
            card_hash,
            oddsmith_source
        from
            (
                {{ oddsmith.scores(applicants, model, keep=["oddsmith_source"], points=true, bins=true, unseen=false) }}
            ) as scored
        where {{ is_current }}
    ) as explained
