{{ oddsmith.drop_counts(ref("raw_taiwan"), taiwan_exclusions()) }}
