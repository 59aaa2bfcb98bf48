select * exclude ("default.payment.next.month"), "default.payment.next.month" as bad
from {{ oddsmith.read_file(var("data", "data") ~ "/UCI_Credit_Card.csv") }}
