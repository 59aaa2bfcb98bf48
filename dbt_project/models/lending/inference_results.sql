with
    applicants as (
        select door_applications.*, true_bad
        from {{ ref("door_applications") }} as door_applications
        inner join {{ ref("synthetic_applicants") }} on loan_id = application_id
        where split = 'test'
    ),

    scored as (
        {% for card in ("accepts_card", "fuzzy_card", "parcelled_card") %}
            select
                '{{ card }}' as card,
                rejected,
                true_bad,
                {{ oddsmith.probability(ref(card)) }} as probability
            from applicants {{ "union all" if not loop.last }}
        {% endfor %}
    ),

    ranking as ({{ oddsmith.performance("scored", "true_bad", "probability", group_by="card") }}),

    rates as ({{ oddsmith.calibration_tests("scored", "true_bad", group_by=["card", "rejected"]) }})

select card, auc, predicted_rate as predicted_rate_of_rejects, bad_rate as true_rate_of_rejects
from ranking
inner join rates using (card)
where rejected
order by card
