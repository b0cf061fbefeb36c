"""What `check` reads from a package's Python files, held against the real import."""

import random
import subprocess
import textwrap

import pytest

from support import binaries, environments, mishaps, product

pytestmark = pytest.mark.native

CLAY = {"clay/__init__.py": "def fire(): pass\n", "clay/wet.py": "water = 1\n"}
# name: (kiln's code, more files of clay, cause, words of the report)
FAILING = {
    "a module that nobody declared": ("import slip", {}, "dependency-missing", "slip"),
    "one that a requirement imports": (
        "import clay.dry",
        {"clay/dry.py": "import yaml_, os"},
        "dependency-missing",
        "clay.dry imports yaml_",
    ),
    "one that is known": ("import pkg_resources", {}, "dependency-missing", "setuptools<81"),
    "under a test of the system": (
        "import sys\nif sys.platform == 'darwin':\n pass\nelif sys.platform.startswith('linux'):\n import slip",
        {},
        "dependency-missing",
        "slip",
    ),
    "a dropped name that its package has as a word": (
        "from clay import bake",
        {
            "clay/__init__.py": "from . import wet",
            "clay/wet.py": "setattr(print, 'x', 'bake') if 0 else 0",
        },
        "package-version-skew",
        "clay.bake",
    ),
    "in a function that is called": (
        "def start():\n import slip\nstart()",
        {},
        "dependency-missing",
        "slip",
    ),
    "raised in other words": (
        "try:\n import slip\nexcept ImportError as e:\n raise OSError('no') from e",
        {},
        "dependency-missing",
        "slip",
    ),
    "a dropped name": ("from clay import bake", {}, "package-version-skew", "clay>=1.4,<2"),
    "a dropped module": ("import clay.old", {}, "package-version-skew", "clay.old"),
    "a dropped base class": (
        "import clay as c\nclass Pot(c.Vessel): pass",
        {},
        "package-version-skew",
        "module 'clay' has no attribute 'Vessel'",
    ),
    "a dropped decorator": (
        "import clay.wet\n@clay.wet.soak\ndef f(): pass",
        {},
        "package-version-skew",
        "clay.wet.soak",
    ),
    "a dropped annotation": (
        "import clay\ndef shape(x=clay.Round) -> int: pass",
        {},
        "package-version-skew",
        "clay.Round",
    ),
    "a name that only prose has": (
        "from clay.wet import mud",
        {"clay/wet.py": '"""No more mud."""\n# mud\n'},
        "package-version-skew",
        "clay.wet.mud",
    ),
    "a lazy module whose stub is without it": (
        "from clay import bake",
        {
            "clay/__init__.py": "def __getattr__(name):\n raise AttributeError(name)\n",
            "clay/__init__.pyi": "def fire() -> None: ...\n",
        },
        "package-version-skew",
        "clay.bake",
    ),
}
FINDER = """
import importlib.machinery, sys, types
class Finder:
    def find_spec(self, name, path, target=None):
        return importlib.machinery.ModuleSpec(name, self) if name.startswith('clay.') else None
    def create_module(self, spec): return types.ModuleType(spec.name)
    def exec_module(self, module): pass
sys.meta_path.append(Finder())
"""
# name: (kiln's code, more files of clay)
WORKING = {
    "caught": ("try:\n import slip\nexcept ImportError:\n slip = None", {}),
    "suppressed": ("import contextlib\nwith contextlib.suppress(Exception):\n import slip", {}),
    "under a manager that swallows": (
        "class Quiet:\n def __enter__(s): pass\n def __exit__(s, *a): return True\n"
        "with Quiet():\n import slip",
        {},
    ),
    "for type checkers": ("from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n import slip", {}),
    "after a return": ("def start():\n if True:\n  return\n import slip\nstart()", {}),
    "called under a guard": (
        "def start():\n import slip\ntry:\n start()\nexcept Exception:\n pass",
        {},
    ),
    "a lazy annotation": (
        "from __future__ import annotations\nimport clay\ndef f() -> clay.Round: pass",
        {},
    ),
    "looked for first": ("import clay\nx = clay.bake if hasattr(clay, 'bake') else 0", {}),
    "the name is bound anew": ("import clay\nclay = 'text'\nx = clay.upper", {}),
    "a module's name taken by its function": (
        "import clay\nx = clay.wet.depth",
        {
            "clay/__init__.py": "from .wet import wet",
            "clay/wet.py": "def wet(): pass\nwet.__dict__.update({'dep' + 'th': 1})",
        },
    ),
    "patched in": ("import clay\nclay.bake = 1\nfrom clay import bake", {}),
    "patched in by name": ("import clay\nsetattr(clay, 'bake', 1)\nfrom clay import bake", {}),
    "patched in a loop": (
        "import clay\nfor name in ['bake']:\n setattr(clay, name, 1)\nfrom clay import bake",
        {},
    ),
    "from a star": ("from clay import water", {"clay/__init__.py": "from .wet import *"}),
    "made in a loop": (
        "from clay import pot2",
        {"clay/__init__.py": "for n in range(3):\n globals()[f'pot{n}'] = n"},
    ),
    "made on demand": (
        "from clay import any_",
        {"clay/__init__.py": "def __getattr__(n): return n"},
    ),
    "a module put in its place": (
        "import sys, clay.wet\nsys.modules['clay.old'] = clay.wet\nimport clay.old",
        {},
    ),
    "a package that takes over another's folder": (
        "import clay.core",
        {
            "clay/__init__.py": "from . import v2\nglobals().update(v2.__dict__)",
            "clay/v2/__init__.py": "",
            "clay/v2/core.py": "",
        },
    ),
    "a module from a finder": (
        "import clay.made",
        {"clay/__init__.py": "from . import hook", "clay/hook.py": FINDER},
    ),
    "a well-known module that a requirement brings along": (
        "import clay, packaging",
        {
            "clay/__init__.py": "import sys\nsys.path.append(__path__[0] + '/own')",
            "clay/own/packaging.py": "",
        },
    ),
    "a module that it brings along": (
        "import os, sys, clay\nsys.path.append(os.path.dirname(clay.__file__))\nimport wet",
        {},
    ),
}


def install(folder, source, clay):
    def change(it):
        it.kiln(source, requires=["clay>=1.4"])
        it.place("clay", "3.0", CLAY | clay)

    return mishaps.make(folder, change)


def imports(python, module):
    command = [python, "-B", "-c", f"import {module}"]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def check(cudoctor, it, *arguments):
    return cudoctor("check", "--python", it.python, "--gpu", "H100", *arguments)


@pytest.mark.parametrize("name", FAILING)
def test_a_failing_import_is_foreseen(cudoctor, tmp_path, name):
    source, clay, cause, words = FAILING[name]
    it = install(tmp_path, source, clay)
    assert not imports(it.python, "kiln")
    report = check(cudoctor, it, "--json")
    assert report.verdicts["kiln"] == "fails"
    assert [finding["cause"] for finding in report.findings("error")] == [cause]
    assert words in check(cudoctor, it).out


@pytest.mark.parametrize("name", WORKING)
def test_a_working_import_raises_no_alarm(cudoctor, tmp_path, name):
    it = install(tmp_path, *WORKING[name])
    assert imports(it.python, "kiln")
    assert check(cudoctor, it, "--json").verdicts["kiln"] == "runs"


@pytest.mark.parametrize("start", ["", "\ufeff"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "  # why\n"])
def test_a_module_reads_alike_however_it_was_saved(cudoctor, tmp_path, start, end):
    lines = ["def start():", "\tif start:", "\t\tpass", "\timport slip", "start()"]
    it = install(tmp_path, start + end.join(lines), {})
    assert not imports(it.python, "kiln")
    assert check(cudoctor, it, "--json").verdicts["kiln"] == "fails"


def test_a_record_says_which_release_still_had_the_name(cudoctor, tmp_path):
    it = install(tmp_path, "import numpy as np\ntop = np.Inf", {})
    it.place("numpy", "2.1")
    (finding,) = check(cudoctor, it, "--json").findings("error")
    assert "numpy<2" in finding["fixes"][0]["command"]


@pytest.mark.parametrize(("source", "verdict"), [("", "fails"), ("import clay", "runs")])
def test_an_empty_package_is_entered_through_its_command(cudoctor, tmp_path, source, verdict):
    def change(it):
        commands = "[console_scripts]\nkiln = kiln.main:run\n"
        it.kiln(source, {"kiln/main.py": "import slip", "{info}/entry_points.txt": commands})
        it.place("clay", "3.0", CLAY)

    assert check(cudoctor, mishaps.make(tmp_path, change), "--json").verdicts["kiln"] == verdict


def test_the_source_beside_a_compiled_module_is_not_what_runs(cudoctor, tmp_path):
    module = binaries.library(tmp_path / "wet.so", exports=["PyInit_wet"])
    clay = {"clay/wet.py": "import cython", "clay/wet.abi3.so": module.read_bytes()}
    it = install(tmp_path, "import clay.wet", clay)
    assert check(cudoctor, it, "--json").verdicts["kiln"] == "runs"


@pytest.mark.parametrize(("text", "verdict"), [("soak", "runs"), ("soaked", "fails")])
def test_an_extension_may_add_a_name_to_a_module_beside_it(cudoctor, tmp_path, text, verdict):
    source = f'const char module[] = "clay.wet", name[] = "{text}";'
    module = binaries.library(tmp_path / "core.so", exports=["PyInit_core"], source=source)
    it = install(tmp_path, "from clay.wet import soak", {"clay/core.so": module.read_bytes()})
    assert check(cudoctor, it, "--json").verdicts["kiln"] == verdict


@pytest.mark.parametrize("package", ["clay", "glaze"])
def test_a_third_package_supplies_a_submodule_only_where_it_names_the_parent(
    cudoctor, tmp_path, package
):
    it = install(tmp_path, "import shim\nimport clay.old", {})
    it.place("shim", "1", {"shim.py": f"import sys\nsys.modules['{package}.old'] = sys\n"})
    verdict = "runs" if imports(it.python, "kiln") else "fails"
    assert verdict == {"clay": "runs", "glaze": "fails"}[package]
    assert check(cudoctor, it, "--json").verdicts["kiln"] == verdict


def test_a_folder_that_start_up_code_adds_may_hold_any_module(cudoctor, tmp_path):
    it = install(tmp_path, "import wet", {})
    (it.site / "clay.pth").write_text("import sys, clay; sys.path.append(clay.__path__[0])\n")
    assert imports(it.python, "kiln")
    assert check(cudoctor, it, "--json").verdicts["kiln"] == "runs"


@pytest.mark.parametrize(
    ("numpy", "texts", "cause"),
    [
        ("2.1", "numpy.core._multiarray_umath", "numpy-abi-mismatch"),
        ("1.26.4", "numpy.core._multiarray_umath", None),
        ("2.1", "numpy._core._multiarray_umath numpy.core._multiarray_umath", None),
        (None, "numpy._core._multiarray_umath numpy.core._multiarray_umath", "dependency-missing"),
        (None, "nothing of the kind", None),
    ],
)
def test_an_extension_shows_the_numpy_it_was_built_for(cudoctor, tmp_path, numpy, texts, cause):
    module = binaries.library(
        tmp_path / "_arrays.so", source=f'const char texts[] = "{texts}"; int PyInit__arrays;'
    )

    def change(it):
        it.kiln("from . import _arrays", {"kiln/_arrays.so": module.read_bytes()})
        if numpy:
            it.place("numpy", numpy)

    report = check(cudoctor, mishaps.make(tmp_path, change), "--json")
    assert [finding["cause"] for finding in report.findings("error")] == ([cause] if cause else [])


@pytest.mark.parametrize(
    ("source", "verdict", "severity"),
    [
        (
            "import importlib\nfrom . import base\n[importlib.import_module(f'kiln.pots.{n}') for n in ['jug']]",
            "fails",
            "error",
        ),
        ("from . import base", "runs", "warning"),
        ("", "unknown", "warning"),
        (
            "from . import base\ntry:\n from .pots import jug\nexcept ImportError:\n pass",
            "runs",
            None,
        ),
    ],
)
def test_a_dropped_name_in_a_module_that_no_statement_imports(
    cudoctor, tmp_path, source, verdict, severity
):
    def change(it):
        files = {
            "kiln/base.py": "",
            "kiln/pots/__init__.py": "",
            "kiln/pots/extra.py": "import slip",
        }
        it.kiln(source, files | {"kiln/pots/jug.py": "from clay import bake"})
        it.place("clay", "3.0", CLAY)

    it = mishaps.make(tmp_path, change)
    assert imports(it.python, "kiln") == (verdict != "fails")
    report = check(cudoctor, it, "--json")
    skews = [f["severity"] for f in report.json["findings"] if f["cause"] == "package-version-skew"]
    assert (report.verdicts["kiln"], skews) == (verdict, [severity] if severity else [])


@pytest.mark.parametrize(("source", "status"), [("import kiln", 1), ("", 0)])
def test_a_requirement_that_its_user_never_imports_fails_alone(cudoctor, tmp_path, source, status):
    it = install(tmp_path, "import slip", {})
    it.place("app", "1", {"app.py": source}, ["kiln"])
    report = check(cudoctor, it, "--json")
    assert (report.status, report.verdicts["kiln"]) == (status, "fails")
    assert (report.verdicts["app"] == "fails") == bool(status)


def test_a_dropped_name_under_most_of_its_modules_stops_a_package(cudoctor, tmp_path):
    def change(it):
        files = {f"kiln/pot{number}.py": "from . import base" for number in range(5)}
        it.kiln("", files | {"kiln/base.py": "from clay import bake"})
        it.place("clay", "3.0", CLAY)

    assert check(cudoctor, mishaps.make(tmp_path, change), "--json").verdicts["kiln"] == "fails"


def with_applications(folder, count):
    it = install(folder, "", {})
    for number in range(count):
        it.place(f"app{number}", "1", {f"app{number}.py": "import kiln, slip"}, ["kiln"])
    it.place("stranger", "1", {"stranger.py": "import slip"})
    return it


def test_an_application_is_judged_with_the_gpu_package_under_it(cudoctor, tmp_path):
    report = check(cudoctor, with_applications(tmp_path, 1), "--json")
    assert report.verdicts == {"kiln": "runs", "app0": "fails"}


def test_of_many_applications_only_the_one_asked_for_is_judged(cudoctor, tmp_path):
    it = with_applications(tmp_path, 5)
    report = check(cudoctor, it, "--json")
    assert report.verdicts == {"kiln": "runs"}
    assert [item["command"] for item in report.json["unchecked"]] == [
        "cudoctor check --require NAME"
    ]
    assert "5 packages" in check(cudoctor, it, "-v").out
    assert "5 packages" not in check(cudoctor, it).out
    assert check(cudoctor, it, "--json", "--require", "app3").verdicts["app3"] == "fails"


BLOCKS = [
    "try:\n{0}\nexcept ImportError:\n    pass",
    "try:\n{0}\nexcept ImportError:\n    raise",
    "try:\n{0}\nexcept Exception:\n    if {1}:\n        raise",
    "try:\n{0}\nexcept OSError:\n    raise\nexcept ImportError:\n    pass",
    "try:\n{0}\nfinally:\n    pass",
    "try:\n    pass\nexcept Exception:\n{0}",
    "try:\n    1 / {1}\nexcept Exception:\n    pass\nelse:\n{0}",
    "if {1}:\n{0}",
    "if {1}:\n    pass\nelse:\n{0}",
    "if not TYPE_CHECKING:\n{0}",
    "if TYPE_CHECKING:\n    pass\nelif {1}:\n    pass\nelse:\n{0}",
    "if os.name != 'nt':\n{0}",
    "if os.name == 'nt':\n    pass\nelif {1}:\n{0}",
    "if os.name == 'posix' and {1}:\n{0}",
    "if os.name == 'posix':\n    pass\nelse:\n{0}",
    "for _ in range({1}):\n{0}",
    "class C{2}:\n{0}",
    "def f{2}():\n{0}",
    "def f{2}():\n{0}\nf{2}()",
    "def f{2}():\n{0}\n{1} and f{2}()",
    "def f{2}():\n{0}\nx = f{2}() if {1} else 0",
    "def f{2}():\n{0}\nx = lambda: f{2}()",
    "def f{2}():\n    if {1}: return\n{0}\nf{2}()",
    "def f{2}():\n{0}\n    yield\nf{2}()",
    "def f{2}():\n{0}\ndef f{2}():\n    pass\nf{2}()",
    "async def f{2}():\n{0}\nf{2}().close()",
]
RUN_ALL = """
import sys
for name in sys.argv[1:]:
    try: __import__(name)
    except ImportError: print(name)
"""


def test_no_random_module_that_imports_is_called_broken(tmp_path):
    rng = random.Random(12)
    site = environments.venv(tmp_path / "env")
    names = [f"m{number}" for number in range(1500)]
    for name in names:
        code = "import slip"
        for depth in range(rng.randint(1, 3)):
            code = rng.choice(BLOCKS).format(
                textwrap.indent(code, "    "), rng.randint(0, 1), depth
            )
        (site / f"{name}.py").write_text(f"import os\nTYPE_CHECKING = False\n{code}\n")

    def first_words(*command):
        done = subprocess.run([*command, *names], capture_output=True, text=True, check=True)
        return {line.split()[0] for line in done.stdout.splitlines()}

    failing = first_words(tmp_path / "env/bin/python", "-B", "-c", RUN_ALL)
    foreseen = first_words(product.BUILD / "tests/list_gaps", tmp_path / "env")
    assert [(site / f"{name}.py").read_text() for name in sorted(foreseen - failing)][:3] == []
    assert len(foreseen) > len(failing) / 5
