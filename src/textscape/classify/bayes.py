"""Naive Bayes over a term matrix, in log space."""

from operator import add
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from textscape.numerics.arrays import Bools

Kind = Literal["multinomial", "complement"]
# Of either width: exact Naive Bayes keeps 64 bits, and the blend's candidates 32.
Reals = NDArray[np.floating[Any]]


class Linear(NamedTuple):
    """Scores a row by `row @ weights + bias`, with one column for each class."""

    weights: Reals
    bias: Reals

    def scores(self, matrix: csr_matrix) -> Reals:
        return matrix @ self.weights + self.bias


class Tally(NamedTuple):
    """All that Naive Bayes keeps of its training data. Tallies of batches add up."""

    # By term and class.
    sums: Reals
    # By term. With several labels a document, this is less than the sum over the classes.
    totals: Reals
    # Documents, by class and in all.
    sizes: Reals
    documents: int

    def plus(self, other: "Tally") -> "Tally":
        return Tally(*map(add, self, other))

    def mapped(self, terms: csr_matrix) -> "Tally":
        """The tally that `matrix @ terms` would have had."""
        return self._replace(sums=terms.T @ self.sums, totals=terms.T @ self.totals)

    def likelihoods(self, smoothing: float) -> Reals:
        """log P(term | class)."""
        return _log_shares(self.sums, smoothing)

    def linear(self, kind: Kind, smoothing: float) -> Linear:
        """Scores whose softmax is the posterior. A class without documents scores minus infinity.

        Complement Naive Bayes (Rennie and others, 2003) asks how badly the other classes fit.
        """
        with np.errstate(divide="ignore"):
            if kind == "multinomial":
                return Linear(self.likelihoods(smoothing), np.log(self.sizes / self.documents))
            return Linear(-_log_shares(self._others(), smoothing), np.log(np.sign(self.sizes)))

    def against_rest(self, smoothing: float) -> Linear:
        """Each class's log odds against all documents without it, for multi-label data."""
        ratios = self.likelihoods(smoothing) - _log_shares(self._others(), smoothing)
        with np.errstate(divide="ignore"):
            return Linear(ratios, np.log(self.sizes) - np.log(self.documents - self.sizes))

    def _others(self) -> Reals:
        others = self.totals[:, None] - self.sums
        return np.maximum(others, 0, out=others)  # Rounding can leave a hair below zero.


def tally_of(matrix: csr_matrix, targets: Bools | Reals, dtype: type = np.float64) -> Tally:
    """`targets` says, by row and class, whether or how much the document belongs to the class."""
    shares: Reals = targets.astype(dtype, copy=False)
    totals = matrix.T @ np.ones(len(targets), dtype)
    return Tally(matrix.T @ shares, totals, shares.sum(axis=0), len(targets))


def _log_shares(sums: Reals, smoothing: float) -> Reals:
    shares = sums + smoothing
    shares /= np.einsum("ij->j", shares)
    return np.log(shares, out=shares)
