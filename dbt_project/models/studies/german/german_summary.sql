{{ oddsmith.column_summary(ref("german_training"), target="bad") }}
