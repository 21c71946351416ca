"""The benchmark's two wire problems, as Project Chrono's beams. Building a mesh is not timed."""

import math
import tempfile
import time
from typing import Any

import numpy as np
import pychrono as chrono
import scipy.sparse
from numpy.typing import NDArray
from pychrono import fea
from scipy.interpolate import make_interp_spline
from scipy.sparse.linalg import eigsh

Array = NDArray[np.float64]

YOUNG, SHEAR, DENSITY, GRAVITY = 200e9, 79.3e9, 7850, 9.80665
UP = chrono.ChVector3d(0, 0, 1)


def helix(radius: float, turns: float, length: float, shares: Array) -> Array:
    angles = 2 * math.pi * turns * shares
    return np.column_stack([radius * np.cos(angles), radius * np.sin(angles), length * shares])


def new_system(gravity: float) -> tuple[Any, Any]:
    system, mesh, solver = chrono.ChSystemSMC(), fea.ChMesh(), chrono.ChSolverSparseLU()
    system.SetNumThreads(1, 1, 1)
    system.SetGravitationalAcceleration(UP * -gravity)
    solver.LockSparsityPattern(True)
    system.SetSolver(solver)
    system.Add(mesh)
    return system, mesh


def polygon_section(wire: float, side: float, arc: float) -> Any:
    """A Timoshenko beam with lumped mass, as heavy as the arc that it stands for."""
    area, moment = math.pi * wire**2 / 4, math.pi * wire**4 / 64
    density = DENSITY * arc / side
    end = fea.ChBeamSectionTimoshenkoAdvancedGeneric()
    end.SetAxialRigidity(YOUNG * area)
    end.SetTorsionRigidityX(2 * SHEAR * moment)
    end.SetBendingRigidityY(YOUNG * moment)
    end.SetBendingRigidityZ(YOUNG * moment)
    end.SetShearRigidityY(SHEAR * area / 1.1)
    end.SetShearRigidityZ(SHEAR * area / 1.1)
    end.SetMassPerUnitLength(density * area)
    end.SetInertiasPerUnitLength(density * moment, density * moment, 0, 0, 0)
    end.SetArtificialJyyJzzFactor(0)
    section = fea.ChBeamSectionTaperedTimoshenkoAdvancedGeneric()
    section.SetSectionA(end)
    section.SetSectionB(end)
    section.SetLength(side)
    section.SetLumpedMassMatrixType(True)
    return section


def add_plate_coil(mesh: Any, x: float, y: float, a_turn: int) -> list[Any]:
    """The polygon is widened until it is as compliant as the circle."""
    wire, radius, turns, length = 2.5e-3, 0.02, 6, 0.06
    half = math.pi / a_turn
    compliance = math.sin(half) * (math.cos(half) ** 2 + math.sin(half) ** 2 * 2 * SHEAR / YOUNG / 3)
    count = turns * a_turn
    points = helix(radius * (half / compliance) ** (1 / 3), turns, length, np.linspace(0, 1, count + 1))
    nodes = [fea.ChNodeFEAxyzrot(chrono.ChFramed(chrono.ChVector3d(*p))) for p in points + [x, y, 0]]
    side = float(np.linalg.norm(points[1] - points[0]))
    section = polygon_section(wire, side, math.hypot(2 * math.pi * radius * turns, length) / count)
    for node in nodes:
        mesh.AddNode(node)
    for a, b in zip(nodes, nodes[1:]):
        fea.ChBuilderBeamTaperedTimoshenko().BuildBeam(mesh, section, 1, a, b, UP)
    nodes[0].SetFixed(True)
    return nodes


def plate_path(a_turn: int, steps_a_sample: int) -> tuple[float, Array]:
    """The CPU time, and the plate's centre at 300 samples a second for 2 s.

    It is stepped in the floor's frame, by HHT with a frozen Jacobian.
    """
    system, mesh = new_system(GRAVITY)
    plate = chrono.ChBodyEasyBox(0.3, 0.2, 0.01, 4 / (0.3 * 0.2 * 0.01), False, False)
    plate.SetPos(UP * 0.065)  # The coils begin at their free length.
    system.Add(plate)
    moving = [plate]
    for x in (-0.12, 0.12):
        for y in (-0.08, 0.08):
            nodes = add_plate_coil(mesh, x, y, a_turn)
            weld = chrono.ChLinkMateGeneric()
            weld.Initialize(nodes[-1], plate, nodes[-1].Frame())
            system.Add(weld)
            moving += nodes[1:]
    amplitude, omega, alpha, step = 1e-3, 2 * math.pi * 15, -0.05, 1 / 300 / steps_a_sample

    before = time.process_time()
    system.DoStaticNonlinear(20)
    hht = chrono.ChTimestepperHHT(system)
    hht.SetAlpha(alpha)
    hht.SetStepControl(False)
    hht.SetJacobianUpdateMethod(hht.JacobianUpdate_NEVER)
    system.SetTimestepper(hht)
    for part in moving:
        part.SetPosDt(UP * (-amplitude * omega))
    path = []
    for i in range(600 * steps_a_sample + 1):
        if i % steps_a_sample == 0:
            at = plate.GetPos()
            path.append([at.x, at.y, at.z + amplitude * math.sin(omega * i * step)])
        shaking = amplitude * omega**2 * math.sin(omega * (i + 1 + alpha) * step)
        system.SetGravitationalAcceleration(UP * (shaking - GRAVITY))
        system.DoStepDynamics(step)
    return time.process_time() - before, np.array(path)


def read_matrix(path: str) -> Any:
    rows, columns, values = np.loadtxt(path, unpack=True)
    matrix = scipy.sparse.csc_matrix((values, (rows.astype(int), columns.astype(int))))
    return (matrix + matrix.T) / 2


def valve_modes(a_turn: int) -> tuple[float, Array]:
    """The CPU time, and the lowest eight frequencies of a cubic rod that is pressed by a quarter.

    ARPACK finds them. The matrices reach it through files, and that is not timed.
    """
    wire, radius, turns, length = 3.8e-3, 0.013, 5, 0.042
    system, mesh = new_system(0)
    fea.cvar.ChElementBeamIGA_lumped_mass = False  # It then needs under half as many elements.
    knots = np.pad(np.linspace(0, 1, turns * a_turn + 1), 3, mode="edge")
    sites = np.convolve(knots[1:-1], np.ones(3) / 3, "valid")
    spline = make_interp_spline(sites, helix(radius, turns, length, sites), t=knots)
    nodes = []
    for point, tangent in zip(spline.c, spline(sites, 1)):
        axes = chrono.ChMatrix33d()
        axes.SetFromAxisX(chrono.ChVector3d(*tangent), UP)
        nodes.append(fea.ChNodeFEAxyzrot(chrono.ChFramed(chrono.ChVector3d(*point), axes)))
        mesh.AddNode(nodes[-1])
    section = fea.ChBeamSectionCosseratEasyCircular(wire, YOUNG, SHEAR, DENSITY)
    for i in range(len(nodes) - 3):
        element = fea.ChElementBeamIGA()
        element.SetNodesCubic(*nodes[i : i + 4], *knots[i : i + 8])
        element.SetSection(section)
        element.SetIntegrationPoints(1, 2)  # With one for bending, it has modes of no energy.
        mesh.AddElement(element)
    nodes[0].SetFixed(True)
    nodes[-1].SetFixed(True)
    system.Setup()
    system.DoStaticLinear()  # It takes the present shape for the free one.
    for node, share in zip(nodes, sites):
        node.SetPos(node.GetPos() - UP * (share * length / 4))

    before = time.process_time()
    system.DoStaticNonlinear(20)
    seconds = time.process_time() - before
    with tempfile.TemporaryDirectory() as folder:
        system.WriteSystemMatrices(True, True, False, False, f"{folder}/valve", False)
        stiffness, mass = (read_matrix(f"{folder}/valve_{name}.dat") for name in "KM")
    before = time.process_time()
    squares = eigsh(stiffness, 8, mass, sigma=0, tol=1e-4, return_eigenvectors=False)
    return seconds + time.process_time() - before, np.sqrt(np.sort(squares)) / (2 * math.pi)
