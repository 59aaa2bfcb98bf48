{{ oddsmith.rank_bins(ref("stg_training_loans"), "bureau_score", bins=8) }}
union all
{{ oddsmith.rank_bins(ref("stg_training_loans"), "utilization", bins=6) }}
union all
{{ oddsmith.cut_bins("age", [25, 35, 50]) }}
union all
{{ oddsmith.group_bins("purpose", [["small business", "holiday"], ["car"], ["consolidation", "education", "home improvement"]]) }}
