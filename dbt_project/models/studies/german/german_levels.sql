{{ oddsmith.level_frequencies(ref("german_training"), target="bad") }}
