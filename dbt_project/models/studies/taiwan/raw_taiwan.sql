select * exclude ("default.payment.next.month"), "default.payment.next.month" as bad
from {{ ref("taiwan_file") }}
