{{ oddsmith.gains(ref("loan_scores"), target="bad", prediction="score", higher_is="good", group_by="split") }}
