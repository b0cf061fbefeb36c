"""A large environment is read by several threads, and the answer is that of a single one."""

import os
import resource

import pytest

from support import binaries, environments, product

pytestmark = pytest.mark.native

TARGET = ("--gpu", "H100", "--driver", "580.95.05")
PLAIN = 200


def limit(kind, value):
    return lambda: resource.setrlimit(kind, (value, value))


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    """What matters stands at both ends of the alphabet, so that different threads read it."""
    folder = tmp_path_factory.mktemp("crowded")
    site = environments.venv(folder / "env")
    plain = binaries.library(folder / "plain.so").read_bytes()
    for number in range(PLAIN):
        environments.place(site, f"plain{number}", "1.0", {f"plain{number}/_core.so": plain})
    for name, target in (("aardvark", "sm_90"), ("zebra", "sm_75")):
        module = binaries.library(
            folder / name / "_core.so", exports=["PyInit__core"], gpu_code=binaries.fatbin(target)
        )
        files = {
            f"{name}/__init__.py": "from . import _core\n",
            f"{name}/_core.so": module.read_bytes(),
        }
        environments.place(site, name, "1.0", files)
    for name in ("abacus", "zither"):
        (environments.place(site, name, "1.0") / "METADATA").unlink()
    extras = [f'nvidia-{name}; extra == "{name}"' for name in ("cublas", "cufft")]
    environments.place(site, "cuda-toolkit", "13.0.0", {}, extras)
    environments.place(site, "zoetrope", "1.0", requires=["cuda-toolkit[cublas]"])
    return folder / "env"


def test_what_each_thread_reads_reaches_the_report(cudoctor, crowded):
    report = cudoctor("check", "--json", "--python", crowded, *TARGET)
    assert report.verdicts == {"aardvark": "runs", "zebra": "fails", "zoetrope": "runs"}
    python = cudoctor("snapshot", "--no-redact", "--python", crowded).json["python"]
    assert [each["distribution"] for each in python["metadata_problems"]] == ["abacus", "zither"]
    toolkit = next(each for each in python["distributions"] if each["name"] == "cuda-toolkit")
    assert [each["name"] for each in toolkit["requirements"]] == ["nvidia-cublas"]


@pytest.mark.parametrize(
    "confine",
    [
        pytest.param(lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]), id="one-cpu"),
        pytest.param(limit(resource.RLIMIT_NOFILE, 64), id="few-open-files"),
        pytest.param(
            limit(resource.RLIMIT_AS, 64 << 20),
            id="little-address-space",
            marks=pytest.mark.skipif(product.SANITIZED, reason="the sanitizer reserves terabytes"),
        ),
    ],
)
def test_the_facts_are_the_same_when_confined(cudoctor, crowded, confine):
    command = ("snapshot", "--no-redact", "--python", crowded)
    free, confined = cudoctor(*command).json, cudoctor(*command, preexec_fn=confine).json
    for part in ("python", "packages"):
        assert confined[part] == free[part]
