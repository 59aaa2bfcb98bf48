{{ oddsmith.histograms(ref("stg_taiwan"), ["age", "log_limit", "log_bill_1", "log_payment_1"], target="bad") }}
