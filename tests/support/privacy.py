"""A synthetic book that holds applicants' details, and a way to look for them."""

import numpy as np
import pandas as pd


def _book():
    """400 customers with 3 loans each. A tiny firm has 12 loans, but only 4 borrowers."""
    random, person = np.random.default_rng(0), np.arange(1200) // 3
    employer = [f"tiny firm {n // 4}" if n < 40 else f"big firm {n % 3}" for n in person]
    usage = random.random(1200).round(2)
    risk = 0.05 + 0.2 * usage + np.where(person < 40, 0.4, 0.15 * (person % 3))
    return pd.DataFrame(
        {
            "loan_id": range(1200),
            "email": [f"p{n}@example.com" for n in person],
            "employer": employer,
            "usage": usage,
            "bad": (random.random(1200) < risk).astype(int),
        }
    )


BOOK = _book()


def everything_in(model):
    return repr([table.to_pylist() for table in model.tables.values()])
