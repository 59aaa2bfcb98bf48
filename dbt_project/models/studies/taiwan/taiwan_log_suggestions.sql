{{ oddsmith.log_suggestions(ref("raw_taiwan"), ["LIMIT_BAL", "AGE", "BILL_AMT1", "PAY_AMT1"]) }}
