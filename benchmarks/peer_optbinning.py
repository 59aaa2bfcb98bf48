"""The whole job in optbinning: read, bin, fit, score, write, AUC. Prints the AUC."""

import sys

import pandas as pd
from optbinning import BinningProcess, Scorecard
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score


def main(source: str, out: str) -> None:
    loans = pd.read_csv(source) if source.endswith(".csv") else pd.read_parquet(source)
    ids, bad = loans.pop("loan_id"), loans.pop("bad")
    texts = [name for name in loans if not pd.api.types.is_numeric_dtype(loans[name])]
    card = Scorecard(
        BinningProcess(list(loans.columns), categorical_variables=texts, n_jobs=-1),
        LogisticRegression(),
        scaling_method="pdo_odds",
        scaling_method_params={"pdo": 20, "odds": 50, "scorecard_points": 600},
    ).fit(loans, bad, metric_missing="empirical")
    probability = card.predict_proba(loans)[:, 1]
    scores = {"loan_id": ids, "probability": probability, "score": card.score(loans)}
    pd.DataFrame(scores).to_parquet(out)
    print("AUC", roc_auc_score(bad, probability))


if __name__ == "__main__":
    main(*sys.argv[1:])
