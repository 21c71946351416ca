"""Error against time, for hooke and its peers, as a chart and a table of ratios.

    python bench/time_to_answer.py build/release/bin/hooke-bench docs/images/time-to-answer.svg

It needs matplotlib. With heyoka.py, from conda-forge, it times that too.
"""

import csv
import importlib.util
import math
import subprocess
import sys
import time
from dataclasses import dataclass
from typing import Any

import matplotlib.pyplot as plt
import numpy as np


@dataclass
class Point:
    model: str
    method: str
    setting: float
    seconds: float
    error: float


# The default rig and start.
PHONE, SPRING, RATE, FREE, GRAVITY = 0.177, 0.0063, 18.95, 0.19, 9.767
WIDTH, LENGTH, THICKNESS = 0.0715, 0.1496, 0.00795
MOVING, WEIGHT = PHONE + SPRING / 3, (PHONE + SPRING / 2) * GRAVITY
REACH = FREE + LENGTH / 2 + WEIGHT / RATE + 0.04
SLANT = np.array([math.tan(math.radians(2)), math.tan(math.radians(0.5)), -1])
LINE = SLANT / np.linalg.norm(SLANT)

System = tuple[list[Any], list[float]]


def point_system(hy: Any) -> System:
    r, v = np.array(hy.make_vars(*"xyz")), np.array(hy.make_vars(*"uvw"))
    per_length = RATE / MOVING * ((FREE + LENGTH / 2) * hy.sum(list(r * r)) ** -0.5 - 1)
    a = r * per_length
    a[2] -= WEIGHT / MOVING
    return list(zip([*r, *v], [*v, *a])), [*(REACH * LINE), 0, 0, 0]


def rigid_system(hy: Any) -> System:
    """In body axes whose z is towards the eyebolt, with the slack test left out."""
    r, v, w = (np.array(hy.make_vars(*(n + c for c in "xyz"))) for n in "rvw")
    s, *rest = hy.make_vars(*"sijk")
    q = np.array(rest)
    raised = SPRING / 3 * LENGTH / 2 / MOVING  # the centre of mass, by the spring's third
    arm = LENGTH / 2 - raised
    steiner = PHONE * raised * LENGTH / 2
    squares = np.array([WIDTH, THICKNESS, LENGTH]) ** 2
    moments = PHONE / 12 * (squares.sum() - squares) + [steiner, steiner, 0]
    i, j, k = q
    axis = np.array([2 * (i * k + s * j), 2 * (j * k - s * i), 1 - 2 * (i * i + j * j)])
    eye = r + axis * arm
    force = eye * (RATE * (FREE * hy.sum(list(eye * eye)) ** -0.5 - 1))
    turning = force * arm
    turning[2] -= GRAVITY * (SPRING / 2 * arm - PHONE * raised)
    once = np.cross(q, turning)
    own = turning + (np.cross(q, once) - once * s) * 2
    gyro = np.cross(w * moments, w)
    spin_up = [(gyro[0] - own[1]) / moments[0], (gyro[1] + own[0]) / moments[1], gyro[2] / moments[2]]
    force[2] -= WEIGHT
    rates = [*v, *(force / MOVING), hy.sum(list(q * w)) * -0.5, *((w * s + np.cross(q, w)) * 0.5)]
    tilt = np.array([1 - LINE[2], LINE[1], -LINE[0], 0])
    start = [*((REACH - raised) * LINE), 0, 0, 0, *(tilt / np.linalg.norm(tilt)), 0, 0, 0]
    return list(zip([*r, *v, s, *q, *w], rates + spin_up)), start


def heyoka_points() -> list[Point]:
    """Its compile time is not counted, and its error is against its own tightest run."""
    import heyoka as hy

    times = np.linspace(0, 10, 601)
    points = []
    for model, make in (("point", point_system), ("rigid", rigid_system)):
        equations, first = make(hy)
        start = np.array(first, dtype=float)
        truth = hy.taylor_adaptive(equations, start).propagate_grid(times)[-1]
        for tolerance in (1e-4, 1e-5, 1e-6, 3e-7, 1e-7, 3e-8, 1e-8, 3e-9, 1e-9, 1e-10, 1e-12):
            taylor = hy.taylor_adaptive(equations, start, tol=tolerance)
            fastest = math.inf
            for _ in range(200):
                taylor.time = 0
                taylor.state[:] = start
                before = time.thread_time()
                states = taylor.propagate_grid(times)[-1]
                fastest = min(fastest, time.thread_time() - before)
            error = np.linalg.norm((states - truth)[:, :3], axis=1).max()
            points.append(Point(model, "heyoka", tolerance, fastest, float(error)))
            if model == "rigid":
                points.append(heyoka_batches(hy, equations, start, truth, tolerance))
    return points


def heyoka_batches(hy: Any, equations: Any, start: Any, truth: Any, tolerance: float) -> Point:
    """A thousand runs, in batches of the width at which they are quickest."""
    fastest, error = math.inf, 0.0
    for width in (4, 8, 16):
        starts = np.repeat(start[:, None], width, axis=1)
        times = np.repeat(np.linspace(0, 10, 601)[:, None], width, axis=1)
        taylor = hy.taylor_adaptive_batch(equations, starts, tol=tolerance)
        for _ in range(50):
            taylor.set_time(0.0)
            taylor.state[:] = starts
            before = time.thread_time()
            states = taylor.propagate_grid(times)[-1]
            fastest = min(fastest, (time.thread_time() - before) * 1000 / width)
        error = max(error, np.linalg.norm((states[:, :, 0] - truth)[:, :3], axis=1).max())
    return Point("1000 rigid", "heyoka batches", tolerance, fastest, float(error))


def fastest_within(points: list[Point], model: str, error: float) -> dict[str, Point]:
    best: dict[str, Point] = {}
    for point in sorted(points, key=lambda p: p.seconds):
        if point.model == model and point.error <= error:
            best.setdefault(point.method, point)
    return best


def print_table(points: list[Point]) -> None:
    print("| Work | Method | Setting | Time | Error | Against hooke's default |")
    print("|---|---|--:|--:|--:|--:|")
    for model, error in (("point", 1e-9), ("rigid", 1e-9), ("1000 rigid", 1e-9), ("elastic", 1e-4)):
        best = fastest_within(points, model, error)
        own = next(p.seconds for p in best.values() if p.method.endswith("by default"))
        for p in best.values():
            print(
                f"| {model}, to {error:.0e} m | {p.method} | {p.setting:.3g} "
                f"| {1e6 * p.seconds:.0f} µs | {p.error:.1e} m | {p.seconds / own:.2f}× |"
            )


def draw(points: list[Point], path: str) -> None:
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "hooke"})
    figure, panels = plt.subplots(1, 3, figsize=(13, 5), layout="constrained")
    for panel, model in zip(panels, ("point", "rigid", "elastic")):
        own = [p for p in points if p.model == model]
        for method in dict.fromkeys(p.method for p in own):
            curve = sorted((p.error, p.seconds) for p in own if p.method == method)
            style = "o-" if method.startswith("hooke") else ".--"
            panel.loglog([1e6 * t for _, t in curve], [e for e, _ in curve], style, label=method)
        panel.set(title=model, xlabel="CPU time for 10 s (µs)", ylabel="largest error (m)")
        panel.grid(alpha=0.3)
        panel.legend(fontsize=8, ncols=2, loc="upper center", bbox_to_anchor=(0.5, -0.17))
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    printed = subprocess.run([sys.argv[1], "--curves"], check=True, capture_output=True, text=True)
    rows = list(csv.reader(printed.stdout.splitlines()))[1:]
    points = [Point(row[0], row[1], float(row[2]), float(row[3]), float(row[4])) for row in rows]
    if importlib.util.find_spec("heyoka"):
        points += heyoka_points()
    else:
        print("heyoka.py is not installed, so it is left out.", file=sys.stderr)
    print_table(points)
    draw(points, sys.argv[2])


if __name__ == "__main__":
    main()
