{{ oddsmith.box_plots(ref("german_training"), ["duration", "amount", "installment_rate", "age"], target="bad") }}
