{{ oddsmith.scores(ref("stg_hmeq"), ref("hmeq_card"), keep=["loan_id", "BAD"]) }}
