{{ oddsmith.confusion_matrix(ref("loan_scores"), target="bad", prediction="score", cutoff=540, higher_is="good", group_by="application_month") }}
