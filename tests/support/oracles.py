"""Regressions and searches done the slow, plain way on statsmodels."""

import warnings

import numpy as np
import pandas as pd
import statsmodels.api as sm


def columns_of(frame, name):
    """A variable's columns: itself, its dummies, or for "a:b" their products."""
    if ":" in name:
        left, right = (columns_of(frame, side) for side in name.split(":"))
        return pd.DataFrame({f"{a}:{b}": left[a] * right[b] for a in left for b in right})
    if pd.api.types.is_numeric_dtype(frame[name]):
        return frame[[name]].astype(float)
    dummies = pd.get_dummies(frame[name], drop_first=True, dtype=float)
    return dummies.rename(columns=lambda level: f"{name}[{level}]")


def design(frame, names):
    intercept = pd.DataFrame({"(Intercept)": np.ones(len(frame))}, frame.index)
    return pd.concat([intercept, *(columns_of(frame, name) for name in names)], axis=1)


def glm(frame, names, weight=None):
    model = sm.GLM(frame.bad, design(frame, names), sm.families.Binomial(), freq_weights=weight)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return model.fit(tol=1e-11)


def plain_steps(frame, names, penalty, start, drops, adds):
    """The changed variable and the criterion at each step, from a fit of every neighbour."""

    def value(model):
        fit = glm(frame, [name for name in names if name in model])
        return fit.deviance + penalty * (fit.df_model + 1)

    def is_whole(model):
        return all(set(name.split(":")) <= model for name in model)

    model = set(start)
    path = [(None, value(model))]
    while True:
        moves = [n for n in names if (drops if n in model else adds) and is_whole(model ^ {n})]
        best = min(((n, value(model ^ {n})) for n in moves), key=lambda m: m[1], default=None)
        if best is None or best[1] >= path[-1][1]:
            return path
        path.append(best)
        model ^= {best[0]}
