select row_number() over () as loan_id, * from {{ ref("raw_hmeq") }}
