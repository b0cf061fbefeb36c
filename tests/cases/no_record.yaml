# Packages that have no record, laid out as real wheels are. /s is site-packages.
bases:
  no record:
    args: [--gpu, A100]
    env: {VIRTUAL_ENV: /e, PYTHONPATH: /s}
    files:
      /e/pyvenv.cfg: "home = /usr/bin\nversion = 3.12.3\n"
      /e/bin/python: ""
      /s/fast-1.0.dist-info: {distribution: {files: [fast/__init__.py, fast/_core.so]}}
      /s/fast/__init__.py: "from . import _core\n"
      /s/fast/_core.so: &core {library: {exports: [PyInit__core], gpu_code: [sm_80]}}
  two modules:
    like: no record
    files:
      /s/fast-1.0.dist-info: {distribution: {files: [fast/__init__.py, fast/_core.so, fast/_net.so]}}
      /s/fast/_net.so: {library: {exports: [PyInit__net], needs: [libibverbs.so.1], gpu_code: [sm_80]}}
  beside torch:
    like: no record
    files:
      /s/torch-2.5.1.dist-info:
        distribution: {files: [torch/__init__.py, torch/lib/libtorch_cuda.so, torch/lib/libtorch_cpu.so]}
      /s/torch/__init__.py: ""
      /s/torch/version.py: "__version__ = '2.5.1+cu124'\ncuda = '12.4'\n"
      /s/torch/_C.cpython-312-x86_64-linux-gnu.so: {library: {needs: [libtorch_cuda.so, libtorch_cpu.so], rpath: $ORIGIN/lib}}
      /s/torch/lib/libtorch_cpu.so: &bare {library: {}}
      /s/torch/lib/libtorch_cuda.so:
        library: {needs: [libcublas.so.12, libnccl.so.2], gpu_code: [sm_80], rpath: $ORIGIN/own}
      /s/torch/lib/own/libcublas.so.12: *bare
      /s/torch/lib/own/libnccl.so.2: *bare
      /usr/lib/libnvrtc.so.12: *bare
  one for each FFmpeg:
    like: beside torch
    files:
      /s/fast-1.0.dist-info: {distribution: {files: [fast/__init__.py, fast/libcodec6.so, fast/libcodec7.so]}}
      /s/fast/__init__.py: |
        def load():
            for major in (7, 6):
                try:
                    return torch.ops.load_library(f"libcodec{major}.so")
                except OSError:
                    pass
            raise RuntimeError("no FFmpeg")
        load()
      /s/fast/libcodec6.so: {library: {needs: [libtorch_cpu.so, libavutil.so.58]}}
      /s/fast/libcodec7.so: {library: {needs: [libtorch_cpu.so, libavutil.so.59]}}
  opens cudnn:
    like: no record
    files:
      /s/fast/_core.so:
        library: {exports: [PyInit__core], gpu_code: [sm_80], needs: [libloader.so], imports: [dlopen], source: 'const char f[] = "cudnnCreate";'}
      /usr/lib/libloader.so: {library: {exports: [dlopen]}}
cases:
  - name: a library of a requirement's requirement counts as loaded
    like: no record
    files: &layered
      /s/fast-1.0.dist-info: {distribution: {files: [fast/__init__.py, fast/_core.so], requires: [middle]}}
      /s/fast/_core.so: {library: {exports: [PyInit__core], needs: [libengine.so]}}
      /s/middle-1.0.dist-info: {distribution: {requires: [libengine]}}
      /s/libengine-1.0.dist-info: {distribution: {files: [libengine/lib64/libengine.so]}}
      /s/libengine/lib64/libengine.so: {library: {gpu_code: [sm_80]}}
    silent: wheel-libs-not-on-path
    verdicts: {fast: runs, libengine: runs}
  - name: so does one of the package that a plug-in is named after
    like: no record
    files:
      /s/fast-1.0.dist-info: {distribution: {files: [fast/libfast.so]}}
      /s/fast/libfast.so: *bare
      /s/fast_cuda-1.0.dist-info: {distribution: {files: [fast/plugins/libback.so]}}
      /s/fast/plugins/libback.so: {library: {needs: [libfast.so, libcuda.so.1]}}
    silent: [wheel-libs-not-on-path, some-binaries-fail]
    verdicts: {fast-cuda: runs}
  - name: a library of a stranger does not
    like: no record
    files: {<<: *layered, /s/middle-1.0.dist-info: {distribution: {}}}
    fires: wheel-libs-not-on-path
    packages: [fast]
  - name: the code in a requirement's library decides for both
    like: no record
    files: {<<: *layered, /s/libengine/lib64/libengine.so: {library: {gpu_code: [sm_70]}}}
    fires: gpu-too-new-for-build
    verdicts: {fast: fails, libengine: fails}
  - name: a module with no code does not excuse the library that it needs
    like: no record
    files:
      /s/fast-1.0.dist-info: {distribution: {files: [fast/__init__.py, fast/_core.so, fast/libk.so]}}
      /s/fast/_core.so: {library: {exports: [PyInit__core], needs: [libk.so, libcuda.so.1], rpath: $ORIGIN}}
      /s/fast/libk.so: {library: {gpu_code: [sm_70]}}
    fires: gpu-too-new-for-build
  - name: a small library that nothing names does not excuse the only module
    like: no record
    files: &only_module
      /s/fast-1.0.dist-info: {distribution: {files: [fast/__init__.py, fast/engine.so, fast/allocator.so]}}
      /s/fast/__init__.py: ""
      /s/fast/engine.so:
        library: {exports: [PyInit_engine], needs: [libibverbs.so.1, libcuda.so.1], source: 'const char bulk[200000] = {1};'}
      /s/fast/allocator.so: {library: {needs: [libcuda.so.1]}}
    fires: library-missing
    verdicts: {fast: fails}
  - name: one that the package opens may
    like: no record
    files: {<<: *only_module, /s/fast/__init__.py: "import ctypes\nctypes.CDLL('allocator.so')\n"}
    silent: library-missing
  - name: a module that is always imported is required
    like: two modules
    files: {/s/fast/__init__.py: "from . import (\n  _core,  # it's first\n  _net as net)\n"}
    fires: library-missing
    mentions: [rdma-core]
  - name: so it is when its failure is raised in other words
    like: two modules
    files:
      /s/fast/__init__.py: "from . import _core, inner\n"
      /s/fast/inner.py: "try:\r\n\timport fast._net\r\nexcept ImportError:\r\n\traise OSError('no')\r\n"
    fires: library-missing
  - name: one whose failure is caught is an extra
    like: two modules
    files: {/s/fast/__init__.py: "from . import _core\ntry:\n  from . import _net\nexcept ImportError:\n  pass\n"}
    fires: some-binaries-fail
    severity: note
    verdicts: {fast: runs}
  - name: an import in a docstring is none
    like: two modules
    files: {/s/fast/__init__.py: "'''\nimport fast._net\nimport gone\n'''\nfrom . import _core\n"}
    silent: [library-missing, dependency-missing]
    verdicts: {fast: runs}
  - name: a CUDA back end that a library looks for is a warning
    like: no record
    files:
      /s/fast-1.0.dist-info: {distribution: {files: [fast/__init__.py, fast/libfront.so, fast/libback-cuda.so]}}
      /s/fast/__init__.py: "lib = ctypes.CDLL(here / 'libfront.so')\n"
      /s/fast/libfront.so: *bare
      /s/fast/libback-cuda.so: {library: {needs: [libcudart.so.11.0], gpu_code: [sm_80]}}
    fires: cuda-library-missing
    severity: warning
    verdicts: {fast: fails}
  - name: one module for each GPU
    like: no record
    files:
      /s/fast-1.0.dist-info: {distribution: {files: [fast/sm80/_core.so, fast/sm90/_core.so]}}
      /s/fast/sm80/_core.so: *core
      /s/fast/sm90/_core.so: {library: {exports: [PyInit__core], gpu_code: [sm_90]}}
    silent: some-binaries-fail
    verdicts: {fast: runs}
  - name: no FFmpeg for any of a set
    like: one for each FFmpeg
    fires: library-missing
    mentions: [FFmpeg, "libavutil.so.58, libavutil.so.59"]
    verdicts: {fast: fails}
  - name: one FFmpeg is enough
    like: one for each FFmpeg
    files: {/usr/lib/libavutil.so.58: *bare}
    silent: [library-missing, some-binaries-fail]
    verdicts: {fast: cpu}
  - name: a requirement that its only user does without is a warning
    like: one for each FFmpeg
    files:
      /s/app-1.0.dist-info: {distribution: {files: [app/__init__.py], requires: [fast]}}
      /s/app/__init__.py: "try:\n  import fast\nexcept Exception:\n  pass\n"
    fires: library-missing
    severity: warning
    verdicts: {fast: fails}
  - name: an extension that its package skips is a warning
    like: beside torch
    files:
      /s/fast/__init__.py: "try:\n  for f in here.glob('_c*.so'):\n    torch.ops.load_library(f)\nexcept Exception:\n  pass\n"
      /s/fast/_core.so: {library: {needs: [libtorch_cuda.so], imports: [_ZN3c104GoneEv], gpu_code: [sm_80]}}
    fires: extension-abi-mismatch
    severity: warning
    verdicts: {fast: runs}
  - name: an extension for another CUDA major that loads
    like: beside torch
    files:
      /s/fast/_core.so: {library: {needs: [libtorch_cuda.so, libcudart.so.13], gpu_code: [sm_80]}}
      /usr/lib/libcudart.so.13: *bare
    fires: cuda-major-mismatch
    severity: warning
    packages: [fast]
  - name: the only user loads torch first
    like: beside torch
    files: &lent
      /s/fast/_core.so: {library: {needs: [libcublas.so.12], gpu_code: [sm_80]}}
      /s/app-1.0.dist-info: {distribution: {requires: [fast, torch]}}
    silent: cuda-library-missing
    verdicts: {fast: runs}
  - name: another user does not
    like: beside torch
    files: {<<: *lent, /s/tool-1.0.dist-info: {distribution: {requires: [fast]}}}
    fires: cuda-library-missing
  - name: cuDNN is opened by name and is nowhere
    like: opens cudnn
    fires: cuda-library-missing
    mentions: [libcudnn]
  - name: cuDNN is opened by name and found
    like: opens cudnn
    files: {/usr/lib/libcudnn.so.8: *bare}
    silent: cuda-library-missing
    verdicts: {fast: runs}
  - name: the driver is opened by name
    like: no record
    files:
      /s/fast-1.0.dist-info: null
      /s/fast_gpu-1.0.dist-info: {distribution: {files: [fast/__init__.py, fast/_core.so]}}
      /s/fast/_core.so: {library: {source: 'const char name[] = "libcuda.so.1";'}}
    silent: cpu-only-build
    verdicts: {fast-gpu: runs}
  - name: a module that nothing declares is not installed
    like: no record
    files: {/s/fast/__init__.py: "import os, pkg_resources\nfrom . import _core\n"}
    fires: dependency-missing
    mentions: [setuptools<81]
  - name: of two modules with other names, the far larger is the one that people import
    like: no record
    files:
      /s/fast-1.0.dist-info: null
      /s/quick-1.0.dist-info: {distribution: {files: [fast/__init__.py, fast/_core.so, old.py]}}
      /s/fast/__init__.py: "import pkg_resources\n"
      /s/fast/more.py: "#"
      /s/old.py: "#"
    fires: dependency-missing
    verdicts: {quick: fails}
  - name: a package that changes the search path may find it
    like: no record
    files: {/s/fast/__init__.py: "import sys\nsys.path.append(vendor)\nimport vendored\n"}
    silent: dependency-missing
  - name: pure Python shares the fate of what it drives
    like: no record
    files:
      /s/fast/_core.so: {library: {gpu_code: [sm_70]}}
      /s/frames_cu12-1.0.dist-info: {distribution: {files: [frames/__init__.py], requires: [fast]}}
      /s/frames/__init__.py: "import fast\n"
    fires: gpu-too-new-for-build
    verdicts: {frames-cu12: fails}
  - name: CUDA source for torch to compile marks a GPU package
    like: beside torch
    files: {/s/splat-1.0.dist-info: {distribution: {files: [splat/__init__.py, splat/k.cu], requires: [torch]}}, /s/splat/__init__.py: "#", /s/splat/k.cu: "/"}
    silent: cpu-only-build
    verdicts: {splat: runs}
  - name: so do kernels in its Python files
    like: beside torch
    files:
      /s/scan-1.0.dist-info: {distribution: {files: [scan/__init__.py, scan/kernels.py], requires: [torch]}}
      /s/scan/__init__.py: "#"
      /s/scan/kernels.py: "import torch\n@triton.jit\ndef add(): pass\n"
    silent: cpu-only-build
    verdicts: {scan: runs}
  - name: and calls of the driver, with no requirement at all
    like: no record
    files:
      /s/tiny-1.0.dist-info: {distribution: {files: [tiny/ops_cuda.py], more: "Summary: Runs on CUDA\n"}}
      /s/tiny/ops_cuda.py: "def run(): driver.cuLaunchKernel(1)\n"
    silent: cpu-only-build
    verdicts: {tiny: runs}
  - name: a back end for a framework that is not there is an extra
    like: no record
    files:
      /s/fast-1.0.dist-info: {distribution: {files: [fast/__init__.py, fast/libcore.so, fast/libfor_tf.so]}}
      /s/fast/__init__.py: "#"
      /s/fast/libcore.so: {library: {gpu_code: [sm_80]}}
      /s/fast/libfor_tf.so: {library: {needs: [libtensorflow_framework.so.2], gpu_code: [sm_80]}}
    silent: library-missing
    verdicts: {fast: runs}
  - name: a small part in a list of libraries was compiled for another torch
    like: beside torch
    files:
      /s/fast-1.0.dist-info: {distribution: {files: [fast/__init__.py, fast/kernels.so, fast/glue.so]}}
      /s/fast/__init__.py: "import torch\nPARTS = ['kernels', 'glue']\nfor part in PARTS:\n    torch.ops.load_library(part + '.so')\n"
      /s/fast/kernels.so: {library: {needs: [libtorch_cpu.so], gpu_code: [sm_80]}}
      /s/fast/glue.so: {library: {needs: [libtorch_cpu.so], imports: [_ZN3c104goneEv]}}
    fires: extension-abi-mismatch
    verdicts: {fast: fails}
  - name: a library that Python opens by name is needed
    like: no record
    files: {/s/fast/__init__.py: "import ctypes\ndef start():\n    ctypes.CDLL('libibverbs.so.1')\nstart()\nfrom . import _core\n"}
    fires: library-missing
    mentions: [libibverbs.so.1]
    verdicts: {fast: fails}
  - name: unless it goes on without
    like: no record
    files: {/s/fast/__init__.py: "import ctypes\ndef start():\n    ctypes.CDLL('libibverbs.so.1')\ntry:\n    start()\nexcept OSError:\n    pass\nfrom . import _core\n"}
    silent: library-missing
    verdicts: {fast: runs}
  - name: a user that opens what its requirement misses makes that a warning
    like: beside torch
    files:
      /s/torch/lib/own/libcublas.so.12: null
      /s/blas-1.0.dist-info: {distribution: {files: [blas/libcublas.so.12]}}
      /s/blas/libcublas.so.12: *bare
      /s/app-1.0.dist-info: {distribution: {files: [app/__init__.py], requires: [torch, blas]}}
      /s/app/__init__.py: "import ctypes\nctypes.CDLL(f'{folder}/libcublas.so.{major}')\nimport torch\n"
    fires: wheel-libs-not-on-path
    severity: warning
  - name: a requirement that holds only libraries is there to be opened
    like: no record
    files:
      /s/fast-1.0.dist-info: {distribution: {files: [fast/__init__.py, fast/_core.so], requires: [solver]}}
      /s/solver-1.0.dist-info: {distribution: {files: [solver/libsolver.so]}}
      /s/solver/libsolver.so: {library: {needs: [libibverbs.so.1], gpu_code: [sm_80]}}
    fires: library-missing
    verdicts: {fast: fails, solver: fails}
  - name: a CPU build by what it would say when asked for the GPU
    like: no record
    files:
      /s/fast-1.0.dist-info: {distribution: {files: [fast/__init__.py, fast/libfast.so]}}
      /s/fast/__init__.py: "#"
      /s/fast/libfast.so: {library: {source: 'const char regret[] = "CUDA not enabled.";'}}
    fires: cpu-only-build
    severity: note
    verdicts: {fast: cpu}
  - name: a module that the import never comes to is an extra
    like: two modules
    fires: some-binaries-fail
    severity: note
    verdicts: {fast: runs}
  - name: another distribution has emptied the namespace's first file
    like: no record
    files:
      /s/fast-1.0.dist-info/RECORD: "fast/__init__.py,,750\nfast/_core.so,,1\n"
      /s/other-1.0.dist-info: {distribution: {files: [fast/__init__.py]}}
      /s/fast/__init__.py: ""
    silent: package-files-missing
    verdicts: {fast: runs}
  - name: a CPU build by its back end
    like: no record
    files:
      /s/fast-1.0.dist-info: {distribution: {files: [fast/lib/libggml-cpu.so]}}
      /s/fast/lib/libggml-cpu.so: *bare
    fires: cpu-only-build
    severity: note
    verdicts: {fast: cpu}
  - name: a CPU build by its classifier
    like: no record
    files:
      /s/fast-1.0.dist-info:
        distribution: {files: [fast/_core.so], more: "Classifier: Environment :: GPU :: NVIDIA CUDA\n"}
      /s/fast/_core.so: *bare
    fires: cpu-only-build
    severity: note
    verdicts: {fast: cpu}
  - name: a CPU build by the index of its CUDA build
    like: no record
    files:
      /s/fast-1.0.dist-info:
        distribution: {files: [fast/_core.so], more: "\nFor CUDA: pip install -U fast -i https://a.example/cu128\n"}
      /s/fast/_core.so: *bare
    fires: cpu-only-build
    severity: note
    verdicts: {fast: cpu}
  - name: the index of another package says nothing
    like: no record
    files:
      /s/fast-1.0.dist-info:
        distribution: {files: [fast/_core.so], more: "\nFor CUDA: pip install torch -i https://a.example/cu128\n"}
      /s/fast/_core.so: *bare
    silent: cpu-only-build
  - name: an extension that opens the driver by name is no CPU build
    like: beside torch
    files:
      /s/fast/_core.so:
        library: {exports: [PyInit__core], needs: [libtorch_cpu.so], source: 'const char f[] = "libcuda.so.1";'}
    silent: cpu-only-build
    verdicts: {fast: runs}
  - name: another package's copy of a library lacks a symbol
    like: no record
    files: &rivals
      /s/fast/_core.so: {library: {needs: [libnccl.so.2], imports: [ncclNew], rpath: $ORIGIN, gpu_code: [sm_80]}}
      /s/fast/libnccl.so.2: &newer {library: {exports: [ncclNew]}}
      /s/legacy-1.0.dist-info: {distribution: {files: [legacy/_old.so]}}
      /s/legacy/_old.so: {library: {needs: [libnccl.so.2]}}
      /usr/lib/libnccl.so.2: *bare
    fires: rival-library-copies
    severity: warning
    mentions: [import fast before legacy, ncclNew]
    verdicts: {fast: runs, legacy: runs}
  - name: another copy that serves as well
    like: no record
    files: {<<: *rivals, /usr/lib/libnccl.so.2: *newer}
    silent: rival-library-copies
  - name: a library opened by its bare name, where the numbered ones are absent
    like: opens cudnn
    files:
      /s/fast/_core.so:
        library: {exports: [PyInit__core], gpu_code: [sm_80], needs: [libloader.so], imports: [dlopen], source: 'const char a[] = "libcublas.so.11", b[] = "libcublas.so";'}
      /usr/lib/libcublas.so: {library: {soname: libcublas.so.12}}
    verdicts: {fast: runs}
  - name: a wheel of NVIDIA's that no code looks for is not loaded
    like: no record
    files: &beside_a_wheel
      /s/fast-1.0.dist-info: {distribution: {files: [fast/__init__.py, fast/_core.so], requires: [nvidia-cublas-cu12]}}
      /s/fast/_core.so: {library: {exports: [PyInit__core], gpu_code: [sm_80], needs: [libnvrtc.so.12]}}
      /s/nvidia_cublas_cu12-12.4.5.8.dist-info: {distribution: {}}
      /s/nvidia_cuda_nvrtc_cu12-12.4.127.dist-info: {distribution: {files: [nvidia/cuda_nvrtc/lib/libnvrtc.so.12]}}
      /s/nvidia/cuda_nvrtc/lib/libnvrtc.so.12: *bare
    fires: wheel-libs-not-on-path
    verdicts: {fast: fails}
  - name: one that its code looks for is
    like: no record
    files:
      <<: *beside_a_wheel
      /s/fast/__init__.py: |
        import ctypes, glob
        for path in glob.glob(__path__[0] + "/../nvidia/*/lib/*"):
            ctypes.CDLL(path)
        from . import _core
    verdicts: {fast: runs}
  - name: a package for a CUDA library stands on the one that it imports without requiring it
    like: no record
    files:
      /s/fast/_core.so: {library: {exports: [PyInit__core], gpu_code: [sm_80], needs: [libabsent.so.1]}}
      /s/bridge-1.0.dist-info: {distribution: {files: [bridge/__init__.py], more: "Summary: Access to cuFast"}}
      /s/bridge/__init__.py: "try:\n    import fast\nexcept ImportError:\n    print('install fast')\n"
    fires: library-missing
    verdicts: {fast: fails, bridge: fails}
  - name: a solver that is opened by name and absent is a warning
    like: opens cudnn
    files:
      /s/fast/_core.so:
        library: {exports: [PyInit__core], gpu_code: [sm_80], needs: [libloader.so], imports: [dlopen], source: 'const char f[] = "libcudss.so.1";'}
    fires: cuda-library-missing
    severity: warning
    verdicts: {fast: runs}
  - name: an application that speaks of the GPU stands on what it imports where it can
    like: no record
    files:
      /s/scope-1.0.dist-info: {distribution: {files: [scope/__init__.py], more: "Keywords: GPU"}}
      /s/scope/__init__.py: &if_there "def speed_up():\n    import fast\n"
      /s/meter-1.0.dist-info: {distribution: {files: [meter/__init__.py]}}
      /s/meter/__init__.py: *if_there
    verdicts: {fast: runs, scope: runs}
  - name: a build option of several words marks a CPU build
    like: no record
    files:
      /s/fast-1.0.dist-info: {distribution: {files: [fast/__init__.py, fast/_core.so], more: "\nFAST_USE_CUDA=ON pip install ."}}
      /s/fast/_core.so: {library: {exports: [PyInit__core]}}
    verdicts: {fast: cpu}
  - name: a monitor of the GPU does not share the fate of what one of its files imports
    like: no record
    files:
      /s/fast/_core.so: {library: {exports: [PyInit__core], gpu_code: [sm_80], needs: [libabsent.so.1]}}
      /s/meter-1.0.dist-info:
        distribution:
          files: [meter/__init__.py, meter/a.py, meter/b.py, meter/c.py, meter/d.py, meter/e.py, meter/f.py, meter/g.py, meter/h.py, meter/i.py, meter/j.py]
          more: "Summary: A viewer of GPU processes"
      /s/meter/__init__.py: *if_there
      /s/meter/a.py: ""
      /s/meter/b.py: ""
      /s/meter/c.py: ""
      /s/meter/d.py: ""
      /s/meter/e.py: ""
      /s/meter/f.py: ""
      /s/meter/g.py: ""
      /s/meter/h.py: ""
      /s/meter/i.py: ""
      /s/meter/j.py: ""
    fires: library-missing
    packages: [fast]
