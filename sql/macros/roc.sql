select * from ({{ oddsmith.either_direction(oddsmith.roc_curve) }}) as metric order by fp, tp
