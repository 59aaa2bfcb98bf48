select row_number() over () as loan_id, *
from {{ oddsmith.read_file(var("data", "data") ~ "/hmeq.csv") }}
