{{ oddsmith.bin_counts(ref("stg_hmeq"), ref("hmeq_rank_bins"), target="BAD") }}
