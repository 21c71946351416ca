"""The time to an answer about a spring's wire, beside Project Chrono's, as a table.

    python bench/wire_against_chrono.py build/release/bin

It needs pychrono 10 and scipy, from conda-forge, and takes about a minute. Each side tries its
settings from the cheapest, until one is accurate enough.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

import chrono_wires
from chrono_wires import Array

PLATE = Path(__file__).parents[1] / "examples/assembly/plate.toml"
COILS = ("front_left", "front_right", "back_left", "back_right")

Trial = Callable[[], tuple[float, Array]]


def plate_path(programs: Path, arcs: int) -> tuple[float, Array]:
    """The CPU time of the whole program, with its audit and its CSV, and the plate's centre."""
    command = [str(programs / "hooke-assembly"), "simulate", str(PLATE), "--integrator", "verlet"]
    for coil in COILS:
        for setting in ("damping=0", "model=wire", f"segments={arcs}"):
            command += ["--set", f"coil.{coil}.{setting}"]
    # Like Chrono's, the step is tuned: Verlet's limit is a third longer than the automatic step.
    trial = subprocess.run([*command, "--duration", "0.01", "--json"], check=True, capture_output=True)
    command += ["--step", str(1.28 * json.loads(trial.stdout)["step"])]
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    lines = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    header, *rows = (line.split(",") for line in lines if not line.startswith("#"))
    return seconds, np.array(rows, float)[:, [header.index(f"plate.{axis}") for axis in "xyz"]]


def valve_seconds(programs: Path) -> float:
    """With the default cut, whose modes the validation holds to 0.5%."""
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--benchmark_filter=valve spring's wire.*/hooke", f"--benchmark_out={folder}/out"]
        subprocess.run([programs / "hooke-bench", *flags], check=True, capture_output=True)
        runs = json.loads(Path(folder, "out").read_text())["benchmarks"]
    return min(float(run["cpu_time"]) for run in runs if run["run_type"] == "iteration") / 1e9


def first_within(
    work: str, trials: Iterable[tuple[str, Trial]], error_of: Callable[[Array], float], allowed: float
) -> float:
    for method, trial in trials:
        seconds, answer = trial()
        print(f"| {work} | {method} | {seconds:.3g} s | {error_of(answer):.2%} |", flush=True)
        if error_of(answer) <= allowed:
            return seconds
    sys.exit(f"No setting gave {work} to {allowed:.1%}.")


def plate_ratio(programs: Path) -> float:
    fine = plate_path(programs, 48)[1]
    fine -= fine[0]

    def error_of(path: Array) -> float:
        return float(np.linalg.norm(path - path[0] - fine, axis=1).max() / np.abs(fine[:, 2]).max())

    own = ((f"hooke, {n} arcs a coil", lambda: plate_path(programs, n)) for n in range(18, 31))
    # Chrono is charged only for a setting that comes near 1%. Finer ones gain little on that.
    work = "The plate's 2 s"
    peer = ("Chrono, 16 beams a turn, 1800 steps a second", lambda: chrono_wires.plate_path(16, 6))
    return first_within(work, [peer], error_of, 0.02) / first_within(work, own, error_of, 0.01)


def valve_ratio(programs: Path) -> float:
    fine = chrono_wires.valve_modes(96)[1]

    def quickest(a_turn: int) -> tuple[float, Array]:
        return min((chrono_wires.valve_modes(a_turn) for _ in range(3)), key=lambda run: run[0])

    peer = ((f"Chrono, {n} cubic rods a turn", lambda: quickest(n)) for n in (12, 16, 24, 36, 48))
    work = "The valve's eight modes"
    theirs = first_within(work, peer, lambda found: float(np.abs(found / fine - 1).max()), 0.005)
    own = valve_seconds(programs)
    print(f"| {work} | hooke, by default | {own:.3g} s | |")
    return theirs / own


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print("| Work | Method | Time | Error |\n|---|---|--:|--:|")
    plate, valve = plate_ratio(Path(sys.argv[1])), valve_ratio(Path(sys.argv[1]))
    print(f"\nhooke is {plate:.0f} times as quick on the plate, and {valve:.0f} times on the valve.")


if __name__ == "__main__":
    main()
