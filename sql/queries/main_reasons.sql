-- What is most often the first reason, among applicants who score under 550?
select model, reason_1 as reason, sum(weight) as applicants
from bi_scores
where score < 550 and reason_1 is not null
group by model, reason_1
order by model, applicants desc, reason
