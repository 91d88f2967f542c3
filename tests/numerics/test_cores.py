from concurrent.futures import ThreadPoolExecutor

import scipy.linalg  # noqa: F401 (It loads a second BLAS.)
from threadpoolctl import threadpool_info

from textscape.numerics.parallel import cores


def blas_threads():
    return [each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"]


def limited():
    with cores():
        return set(blas_threads())


def test_any_thread_can_limit_blas_and_the_limit_ends_with_the_block():
    before = blas_threads()
    with ThreadPoolExecutor(1) as other:
        assert [limited(), other.submit(limited).result(), limited()] == [{1}] * 3
    assert blas_threads() == before
