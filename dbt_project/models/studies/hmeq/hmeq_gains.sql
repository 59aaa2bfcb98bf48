{{ oddsmith.gains(ref("hmeq_scores"), "BAD", "probability") }}
