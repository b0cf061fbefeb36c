"""`check` against the real import, for packages that have no record, installed as their makers say.

No GPU is needed: the toolkit's stub stands in for the driver while a package is imported.
"""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from support import product

TORCH = "torch==2.8.0"
# distribution: (what to install, a statement that loads its GPU part)
PACKAGES = {
    "astra-toolbox": ("astra-toolbox", "import astra"),
    "autoawq-kernels": (f"{TORCH} autoawq-kernels", "import torch, awq_ext"),
    "av": ("av", "import av"),
    "cvcuda-cu12": ("cvcuda-cu12", "import cvcuda"),
    "fbgemm-gpu": ("torch==2.16.0 fbgemm-gpu==1.9.0", "import fbgemm_gpu"),
    "flash-linear-attention": (f"{TORCH} flash-linear-attention", "import fla"),
    "gfpgan": ("gfpgan", "import gfpgan"),
    "gpt4all": ("gpt4all", "import gpt4all"),
    "implicit": ("implicit", "import implicit.gpu._cuda"),
    "mitsuba": ("mitsuba", "import mitsuba"),
    "mooncake-transfer-engine": ("mooncake-transfer-engine", "import mooncake.engine"),
    "nvidia-nvimgcodec-cu12": ("nvidia-nvimgcodec-cu12", "from nvidia import nvimgcodec"),
    "nvmath-python": ("nvmath-python[cu12]", "import nvmath"),
    "onnxruntime-genai-cuda": ("onnxruntime-genai-cuda", "import onnxruntime_genai"),
    "openmm-cuda-12": ("openmm[cuda12]", "import openmm"),
    "pennylane-lightning-gpu": (
        "pennylane-lightning-gpu",
        "import pennylane_lightning.lightning_gpu_ops",
    ),
    "pycolmap-cuda12": ("pycolmap-cuda12", "import pycolmap"),
    "qiskit-aer-gpu": ("qiskit-aer-gpu", "import qiskit_aer"),
    "qsimcirq": ("qsimcirq", "import qsimcirq"),
    "quack-kernels": ("quack-kernels", "import quack"),
    "sionna-rt": ("sionna-rt", "import sionna.rt"),
    "spconv-cu126": ("spconv-cu126", "import spconv.core_cc"),
    "tinygrad": ("tinygrad", "import tinygrad.runtime.ops_cuda"),
    "torch-geometric": ("torch torch-geometric", "import torch_geometric"),
    "torch-sim-atomistic": ("torch-sim-atomistic", "import torch_sim"),
    "torchtext": (f"{TORCH} torchtext", "import torchtext"),
    "vesin-torch": (f"{TORCH} vesin-torch", "import vesin_torch"),
    "xllamacpp": ("xllamacpp", "import xllamacpp"),
}
# An import with no GPU cannot speak against these.
NEEDS_A_GPU = ("gpu-too-", "extension-built-for-other-arch", "driver-too-old", "ptx-")


@pytest.fixture
def stub_folder(tmp_path):
    nvcc = shutil.which("nvcc")
    if not nvcc:
        pytest.skip("needs a CUDA toolkit, for its stub of the driver")
    stub = Path(nvcc).resolve().parents[1] / "lib64/stubs/libcuda.so"
    (tmp_path / "libcuda.so.1").symlink_to(stub)
    return tmp_path


@pytest.fixture
def folder(tmp_path):
    yield tmp_path / "environment"
    shutil.rmtree(tmp_path / "environment", ignore_errors=True)


@pytest.mark.parametrize("name", PACKAGES)
def test_the_verdict_agrees_with_the_import(name, folder, stub_folder):
    requirements, statement = PACKAGES[name]
    subprocess.run(["uv", "venv", "-q", "-p", "3.11", folder], check=True)
    subprocess.run(["uv", "pip", "install", "-q", "-p", folder, *requirements.split()], check=True)
    imported = subprocess.run(
        [folder / "bin/python", "-c", statement],
        env=os.environ | {"LD_LIBRARY_PATH": str(stub_folder)},
        capture_output=True,
        text=True,
        check=False,
    )
    command = [product.EXECUTABLE, "check", "--python", folder, "--gpu", "H100", "--json"]
    report = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    verdict = {package["name"]: package["verdict"] for package in report["packages"]}[name]
    if imported.returncode:
        assert verdict == "fails", imported.stderr
        return
    errors = [
        finding["summary"]
        for finding in report["findings"]
        if finding["severity"] == "error" and not finding["cause"].startswith(NEEDS_A_GPU)
    ]
    assert (errors, verdict != "unknown") == ([], True)
