-- Which features can move a score the most?
select model, feature, max(points) - min(points) as points_range, sum(iv) as iv
from bi_card
where "rows" > 0 and "position" > 0 and points_per_unit is null
group by model, feature
order by model, points_range desc, feature
