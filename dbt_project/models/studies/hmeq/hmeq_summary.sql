{{ oddsmith.column_summary(ref("stg_hmeq"), ["LOAN", "MORTDUE", "VALUE", "REASON", "JOB", "YOJ", "DEROG", "DELINQ", "CLAGE", "NINQ", "CLNO", "DEBTINC"], target="BAD") }}
