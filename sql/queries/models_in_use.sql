-- Which version of each model is in use, and how much AUC does it lose on held-out rows?
select model, model_version, method, created_at, test_auc, train_auc - test_auc as overfit
from bi_models
where is_current
order by model
