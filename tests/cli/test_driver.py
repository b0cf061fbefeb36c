"""The live collectors, against a mock driver on LD_LIBRARY_PATH."""

import subprocess
import sys
import time
from pathlib import Path

import pytest

from support import binaries, driver, product
from support.driver import Gpu

pytestmark = [
    pytest.mark.native,
    pytest.mark.skipif(Path("/proc/driver/nvidia").exists(), reason="a real driver would show too"),
]

T4 = Gpu("Tesla T4", 75, 15360)


@pytest.fixture
def check(cudoctor, tmp_path):
    def run(*gpus, env=None, command=("check", "--json"), **behaviour):
        variables = driver.install(tmp_path / "driver", *gpus, **behaviour)
        return cudoctor(*command, env=variables | (env or {}))

    return run


def causes(result, *severities):
    return [finding["cause"] for finding in result.findings(*severities)]


def test_a_working_driver_is_shown_and_gets_no_advice(check):
    result = check(command=["check"])
    assert result.status == 0
    assert "H200, sm_90, 140 GiB" in result.out
    assert "580.178.04, runs CUDA up to 13.x" in result.out
    assert "error[" not in result.out


def test_gpus_that_are_alike_share_a_row(check):
    out = check(T4, T4, T4, Gpu(), env={"CUDA_VISIBLE_DEVICES": "0,2"}, command=["check"]).out
    assert "2 x Tesla T4" in out
    assert "H200, sm_90, 140 GiB, not offered to CUDA" in out


@pytest.mark.parametrize("selection", ["1", "GPU-00000001-aaaa-bbbb-cccc-ddddeeeeffff"])
def test_visibility_is_what_libcuda_offers(check, selection):
    result = check(T4, Gpu(), env={"CUDA_VISIBLE_DEVICES": selection}, command=["snapshot"])
    gpus = result.json["machine"]["gpus"]
    assert [(gpu["sm"], gpu["visible"]) for gpu in gpus] == [(75, False), (90, True)]
    assert "aaaa-bbbb" not in result.out


@pytest.mark.parametrize("selection", ["", "-1", "9", "none", "GPU-00000007-aaaa", "MIG-1234"])
def test_hidden_gpus_are_blamed_on_the_variable(check, cudoctor, tmp_path, selection):
    snapshot = check(env={"CUDA_VISIBLE_DEVICES": selection}, command=["snapshot"]).out
    result = cudoctor("check", "--json", "--from", "-", input=snapshot)
    assert causes(result, "error") == ["visible-devices-hides-gpu"]


@pytest.mark.parametrize(
    ("behaviour", "cause"),
    [
        ({"cuinit": 803}, "driver-library-mismatch"),
        ({"cuinit": 802}, "fabric-manager-missing"),
        ({"cuinit": 304}, "driver-init-failed"),
        ({"cuinit": "crash"}, "driver-crashes"),
    ],
)
def test_one_failure_is_one_error(check, behaviour, cause):
    result = check(**behaviour)
    assert causes(result, "error") == [cause]
    assert result.json["gpus"][0]["name"] == "H200"


def test_a_hanging_driver_is_a_finding_within_15_seconds(check):
    started = time.monotonic()
    result = check(cuinit="hang", nvml="hang")
    assert time.monotonic() - started < 15
    assert causes(result, "error") == ["driver-hangs"]


def test_cuda_works_without_nvml(check):
    result = check(nvml="crash")
    assert (result.status, result.json["driver"]) == (0, "580.178.04")
    assert result.finding("driver-crashes")["severity"] == "warning"


def test_a_gpu_is_usable_though_nothing_gives_the_drivers_version(cudoctor, tmp_path):
    variables = driver.install(tmp_path)
    (tmp_path / "libnvidia-ml.so.1").unlink()
    (tmp_path / "libcuda.so.1").resolve().replace(tmp_path / "libcuda.so.1")
    assert cudoctor("--require", "gpu", env=variables).status == 0


@pytest.mark.parametrize("selection", ["", "9"])
def test_hidden_gpus_are_found_without_nvml(check, selection):
    result = check(env={"CUDA_VISIBLE_DEVICES": selection}, nvml=9)
    assert causes(result, "error") == ["visible-devices-hides-gpu"]
    assert result.json["gpus"][0]["name"] == "H200"


def test_the_variable_is_not_blamed_where_there_is_no_gpu(check):
    result = check(env={"CUDA_VISIBLE_DEVICES": ""}, cuinit=100, nvml=9)
    assert (result.status, "no-nvidia-gpu" in result.causes) == (0, True)


def test_a_stub_is_named_on_a_machine_with_no_gpu(cudoctor, tmp_path):
    binaries.library(tmp_path / "libcuda.so.1", source="int cuInit() { return 34; }")
    result = cudoctor("--json", env={"LD_LIBRARY_PATH": tmp_path})
    assert causes(result, "error") == ["stub-libcuda-loaded"]
    assert "no-nvidia-gpu" in result.causes


def test_the_two_libraries_are_asked_side_by_side(check):
    started = time.monotonic()
    check(delay_ms=1000)
    assert time.monotonic() - started < 1.9


def test_a_file_that_is_no_driver_ahead_of_the_real_one(check, tmp_path):
    binaries.library(tmp_path / "other/libcuda.so.1", exports=["unrelated"])
    result = check(env={"LD_LIBRARY_PATH": f"{tmp_path}/other:{tmp_path}/driver"})
    assert causes(result, "error") == ["libcuda-unusable"]
    assert result.finding("libcuda-unusable")["fixes"][0]["command"].endswith(f"={tmp_path}/driver")


def test_a_stub_is_known_by_its_answer_wherever_it_lies(check, tmp_path):
    stub = binaries.library(tmp_path / "other/libcuda.so.1", source="int cuInit() { return 34; }")
    result = check(env={"LD_LIBRARY_PATH": f"{stub.parent}:{tmp_path}/driver"})
    assert causes(result, "error") == ["stub-libcuda-loaded"]
    assert str(stub) in result.finding("stub-libcuda-loaded")["evidence"][0]


def test_memory_holders_are_named(check):
    finding = check(Gpu(used_mib=140000)).finding("memory-held-elsewhere")
    assert "4242" in finding["evidence"][0]


def test_mig_mode_without_an_instance(check):
    assert causes(check(Gpu(mig=1)), "error") == ["mig-without-instance"]


def test_a_gb10_has_no_memory_of_its_own(check):
    out = check(Gpu("NVIDIA GB10", 121, 122000, 120000), command=["check"]).out
    assert "GB10, sm_121, 119 GiB shared with the CPU" in out
    assert "memory-held-elsewhere" not in out


def test_a_gpu_and_a_driver_beyond_the_catalogue(check):
    result = check(Gpu("NVIDIA X100", 140), version="700.10", cuda=15000)
    assert result.status == 0
    assert "driver 700.10 and X100" in result.finding("newer-than-catalogue")["summary"]


def test_nvcc_is_run_only_when_no_file_gives_its_version(cudoctor, tmp_path):
    nvcc = tmp_path / "kit/bin/nvcc"
    nvcc.parent.mkdir(parents=True)
    nvcc.write_text(f"#!/bin/sh\n: > {tmp_path}/ran\necho 'release 11.8, V11.8.89'\n")
    nvcc.chmod(0o755)

    def version():
        (tmp_path / "ran").unlink(missing_ok=True)
        facts = cudoctor("snapshot", env={"PATH": f"{nvcc.parent}:/usr/bin"}).json
        return facts["machine"]["toolkits"][0]["version"], (tmp_path / "ran").exists()

    assert version() == ("11.8", True)
    (tmp_path / "kit/version.txt").write_text("CUDA Version 10.2.89\n")
    assert version() == ("10.2.89", False)


def test_the_drivers_children_are_not_left_to_the_containers_first_process(tmp_path):
    adopt_orphans = (
        "import ctypes, os, subprocess, sys\n"
        "ctypes.CDLL(None).prctl(36, 1, 0, 0, 0)  # PR_SET_CHILD_SUBREAPER\n"
        "subprocess.run(sys.argv[1:], check=True)\n"
        "os.wait()\n"
    )
    variables = product.clean_variables(tmp_path) | driver.install(tmp_path / "driver")
    done = subprocess.run(
        [sys.executable, "-c", adopt_orphans, product.EXECUTABLE, "check"],
        env={name: str(value) for name, value in variables.items()},
        capture_output=True,
        text=True,
        check=False,
    )
    assert "H200" in done.stdout
    assert "ChildProcessError" in done.stderr
