{{ oddsmith.cutoff_strategy(ref("loan_book"), target="bad", exposure="amount", loss_rate=0.6, margin=0.1) }}
