{{ oddsmith.calibration_table(ref("taiwan_scores"), "bad", "probability", weight="weight", group_by=["model", "sample"], weighted_bands=false) }}
