import json
import subprocess
import sys

from textscape.numerics.kernel import kernel

BUILD_AND_SEARCH = """
import json, sys
import textscape
from tests.generated import news_frame

news = textscape.build(news_frame(120), sys.argv[1])
[hit.snippet for hit in news.search('"grain exports" rock* café')]
news.clusters(), news.table(3), news.rank("", 5)
signatures = {
    f"{name}.{attribute}": len(value.signatures)
    for name, module in list(sys.modules.items()) if name.startswith("textscape.")
    for attribute, value in vars(module).items() if hasattr(value, "py_func")
}
print(json.dumps([signatures, sorted({"sklearn", "scipy.sparse", "fastapi"} & set(sys.modules))]))
"""


def test_a_build_and_a_search_compile_each_kernel_once_and_import_nothing_slow(
    tmp_path, pytestconfig
):
    command = [sys.executable, "-c", BUILD_AND_SEARCH, tmp_path / "news"]
    signatures, imported = json.loads(subprocess.check_output(command, cwd=pytestconfig.rootpath))
    assert max(signatures.values()) == 1, signatures
    assert not imported


def test_a_kernel_works_where_no_cache_is_writable(monkeypatch):
    def refuse(self):
        raise PermissionError

    monkeypatch.setattr("numba.core.caching._CacheLocator.ensure_cache_path", refuse)
    doubled = kernel(lambda number: 2 * number)
    assert doubled(21) == 42
    assert doubled.stats.cache_path is None


def test_a_cached_kernel_runs_without_the_compiler(tmp_path):
    (tmp_path / "rising.py").write_text(
        "import sys, numpy as np\n"
        "from textscape.numerics.kernel import kernel\n"
        "@kernel\n"
        "def total(count):\n"
        "    return np.empty(count).size * count\n"
        "print(total(7), 'numba.np.linalg' in sys.modules)\n"
    )
    runs = [subprocess.check_output([sys.executable, tmp_path / "rising.py"]) for _ in range(2)]
    assert [run.split() for run in runs] == [[b"49", b"True"], [b"49", b"False"]]
