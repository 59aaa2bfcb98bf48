select * from ({{ oddsmith.either_direction(oddsmith.gains) }}) as metric order by band
