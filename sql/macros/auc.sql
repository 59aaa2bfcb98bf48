select "rows", events, auc, gini, ks, unknown_outcomes, unscored
from ({{ oddsmith.either_direction(oddsmith.performance, options={"cutoff": none}) }}) as metric
