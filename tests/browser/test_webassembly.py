"""The same code gives the same bits in WebAssembly, here under Node.js."""

import subprocess

from harness import MODES, PROGRAM, ROOT


def run_in_node(target, *arguments):
    subprocess.run(["cmake", "--build", ROOT / "build/web", "--target", target], check=True)
    return subprocess.run(["node", ROOT / f"build/web/{target}.js", *arguments],
                          capture_output=True)


def test_a_seeded_match_ends_as_it_does_natively():
    for seed in "123":
        ends = run_in_node("mazewars-bench", "hash", seed).stdout
        for mode in MODES:
            native = subprocess.check_output([PROGRAM, "bench", "hash", "--seed", seed,
                                              "--mode", mode])
            assert mode.encode() + b": " + native in ends


def test_the_simd_loops_give_the_plain_loops_pixels():
    done = run_in_node("test_kernels")
    assert done.returncode == 0, done.stdout + done.stderr
