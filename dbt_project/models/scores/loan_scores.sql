with loans as (select * from {{ ref("stg_loans") }})

select
    loan_id,
    application_month,
    split,
    bad,
    {{ oddsmith.probability(ref("loan_card")) }} as probability,
    {{ oddsmith.score(ref("loan_card")) }} as score,
    {{ oddsmith.model_version(ref("loan_card")) }} as model_version,
    {{ oddsmith.card_hash(ref("loan_card")) }} as card_hash,
    {{ oddsmith.unseen_inputs(ref("loan_card")) }} as unseen_inputs
from loans
