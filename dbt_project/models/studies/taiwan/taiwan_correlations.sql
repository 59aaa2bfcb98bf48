{{ oddsmith.correlations(ref("stg_taiwan"), ["age", "log_limit", "log_bill_1", "log_bill_2", "log_payment_1", "log_payment_2", "bad"]) }}
