select * exclude (loan_id, split) from {{ ref("stg_german") }} where split = 'train'
