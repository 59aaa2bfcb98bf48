"""A network with dropout, from the optional Keras."""

import os

import numpy as np

from oddsmith.fitting.challengers.sample import Sample
from oddsmith.numerics.rows import Array
from oddsmith.spec.challengers import NetworkSpec

os.environ.setdefault("KERAS_BACKEND", "jax")  # Keras reads this as it is imported

import keras


class DropoutLearner:
    def __init__(self, spec: NetworkSpec, inputs: int) -> None:
        seeds = np.random.default_rng(spec.seed)

        def dense(units: int, activation: str) -> keras.Layer:
            return keras.layers.Dense(
                units,
                activation,
                kernel_initializer=keras.initializers.GlorotUniform(int(seeds.integers(2**31))),
                # On scikit-learn's scale, so that l2 means the same with and without dropout.
                kernel_regularizer=keras.regularizers.L2(spec.l2 / (2 * spec.batch_size)),
            )

        layers = [keras.Input((inputs,))]
        for units in spec.layers:
            layers.append(dense(units, spec.activation))
            layers.append(keras.layers.Dropout(spec.dropout, seed=int(seeds.integers(2**31))))
        self.batch_size = spec.batch_size
        self.network = keras.Sequential([*layers, dense(1, "sigmoid")])
        self.network.compile(keras.optimizers.Adam(spec.learning_rate), "binary_crossentropy")

    def train_epoch(self, sample: Sample) -> None:
        self.network.fit(
            sample.x,
            sample.event,
            sample_weight=sample.cost / sample.cost.mean(),
            batch_size=self.batch_size,
            shuffle=False,
            verbose=0,
        )

    def predict(self, x: Array) -> Array:
        return np.asarray(self.network.predict(x, batch_size=8_192, verbose=0)[:, 0], float)

    def get_weights(self) -> list[Array]:
        return list(self.network.get_weights())

    def set_weights(self, weights: list[Array]) -> None:
        self.network.set_weights(weights)
