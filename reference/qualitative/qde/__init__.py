"""Qualitative differential equations: their constraints, their simulation, and four ways to learn them."""

from reference.qualitative.qde.constraints import Constraint, Guard
from reference.qualitative.qde.genmodel import genmodel
from reference.qualitative.qde.ilp import operating_regions, shortest_models
from reference.qualitative.qde.measurements import measurements
from reference.qualitative.qde.model import Model
from reference.qualitative.qde.qoph import qoph
from reference.qualitative.qde.qsi import qsi
from reference.qualitative.qde.simulation import simulate
from reference.qualitative.qde.values import (
    NOT_NEGATIVE,
    Behaviour,
    State,
    Value,
    Variable,
    state,
    state_text,
)

__all__ = [
    "NOT_NEGATIVE",
    "Behaviour",
    "Constraint",
    "Guard",
    "Model",
    "State",
    "Value",
    "Variable",
    "genmodel",
    "measurements",
    "operating_regions",
    "qoph",
    "qsi",
    "shortest_models",
    "simulate",
    "state",
    "state_text",
]
