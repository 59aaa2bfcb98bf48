select *
from {{ ref("hmeq_groups") }}
where feature in ('JOB', 'DELINQ', 'VALUE', 'YOJ', 'CLNO', 'DEBTINC')
