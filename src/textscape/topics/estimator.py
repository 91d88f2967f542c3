"""The factorisation as a scikit-learn transformer."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from textscape.errors import TextscapeError
from textscape.numerics.arrays import Floats
from textscape.numerics.parallel import cores
from textscape.numerics.sparse import Sparse
from textscape.topics.factorising import Solver, factorise, mix_of


class NMF(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """Non-negative matrix factorisation: a term matrix in, each document's topic weights out.

    `components_` holds a row of length 1 for each topic, the strongest first, and
    `reconstruction_err_` the Frobenius norm of the error. Results are float32.
    """

    def __init__(
        self,
        n_components: int = 20,
        *,
        solver: Solver = "hals",
        max_iter: int = 200,
        tol: float = 1e-5,
        random_state: int | None = 0,
    ) -> None:
        self.n_components = n_components
        self.solver = solver
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state

    def fit(self, X: Any, y: object = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Any, y: object = None) -> Floats:
        if not isinstance(self.n_components, int | np.integer) or self.n_components < 1:
            raise TextscapeError(f"n_components must be 1 or more, not {self.n_components!r}.")
        with cores():
            found = factorise(
                self._sparse(X, fitting=True),
                self.n_components,
                np.random.default_rng(self.random_state),
                solver=self.solver,
                most_passes=self.max_iter,
                tolerance=self.tol,
            )
        self.components_ = found.terms.T
        self.reconstruction_err_, self.n_iter_ = found.error, found.passes
        self._n_features_out = self.n_components
        return found.documents

    def transform(self, X: Any) -> Floats:
        check_is_fitted(self)
        with cores():
            return mix_of(self._sparse(X, fitting=False), self.components_.T)

    def inverse_transform(self, X: Any) -> NDArray[np.floating]:
        check_is_fitted(self)
        return np.asarray(X) @ self.components_

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = True
        tags.transformer_tags.preserves_dtype = ["float32"]
        return tags

    def _sparse(self, X: Any, fitting: bool) -> Sparse:
        checked = validate_data(self, X, reset=fitting, accept_sparse="csr", dtype=np.float32)
        check_non_negative(checked, "NMF")
        rows = csr_array(checked)
        offsets, columns = rows.indptr.astype(np.int64), rows.indices.astype(np.int32)
        return Sparse(offsets, columns, rows.data.copy(), rows.shape[1])
