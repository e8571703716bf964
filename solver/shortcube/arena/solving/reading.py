"""What is pasted into the page or seen by its camera, as the engine reads it."""

from dataclasses import asdict
from typing import Literal

from ...library import InputError, Solver
from ..base.jsontext import Json


def read(text: str, size: int, lower_case: Literal["wide", "inner"] | None = None) -> Json:
    """A state of any size, or else moves for a cube of this one."""
    with Solver() as solver:
        try:
            try:
                return {"cube": asdict(solver.read(text)), "from": "state"}
            except InputError as fault:
                if fault.kind != "moves-as-state":
                    raise
            cube = solver.read(scramble=text, size=size, lower_case=lower_case)
            return {"cube": asdict(cube), "from": "moves"}
        except InputError as fault:
            refusal = {"kind": fault.kind, "message": str(fault), "stickers": list(fault.stickers)}
            return {"cube": fault.likeliest and asdict(fault.likeliest), "refusal": refusal}
