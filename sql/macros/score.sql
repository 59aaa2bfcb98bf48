{# Our columns come first, so that an input column named `score` is the one that gets renamed. #}
select * exclude (oddsmith_source), unnest(oddsmith_source)
from ({{ oddsmith.scores(applicants, model, keep=["oddsmith_source"], reasons=reasons) }}) as scored
where {{ is_current }}
