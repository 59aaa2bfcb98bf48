{{ oddsmith.level_frequencies(ref("stg_training_loans"), columns=["home", "purpose"], target="bad") }}
