{{ oddsmith.cutoff_sweep(ref("german_scores"), "bad", "probability", group_by=["model", "sample"], fn_cost=5) }}
