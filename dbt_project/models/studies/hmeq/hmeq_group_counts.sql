{{ oddsmith.bin_counts(ref("stg_hmeq"), ref("hmeq_groups"), target="BAD") }}
