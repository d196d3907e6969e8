"""Building an ONNX graph, a node at a time or by running code that was written for NumPy."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from onnx import NodeProto, TensorProto, helper, numpy_helper


class Steps:
    """Collects a graph's nodes. Each call returns the name of its result."""

    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def __call__(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"{operator.lower()}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def constant(self, values: ArrayLike, dtype: type = np.float32) -> str:
        name = f"constant_{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(values, dtype), name))
        return name

    def row_sums(self, rows: str) -> str:
        return self("ReduceSum", rows, self.constant([1], np.int64))


@dataclass(frozen=True)
class Traced:
    """It stands for an array, and adds a node for whatever is done to it."""

    step: Steps
    name: str

    def then(self, operator: str, *others: Traced | ArrayLike, dtype: type = np.float32, **attributes: Any) -> Traced:
        names = [other.name if isinstance(other, Traced) else self.step.constant(other, dtype) for other in others]
        return Traced(self.step, self.step(operator, self.name, *names, **attributes))

    def __add__(self, other: Traced | ArrayLike) -> Traced:
        return self.then("Add", other)

    def __mul__(self, other: Traced | ArrayLike) -> Traced:
        return self.then("Mul", other)

    def __matmul__(self, other: ArrayLike) -> Traced:
        return self.then("MatMul", other)

    def __getitem__(self, index: tuple[Any, None]) -> Traced:
        """Only `[..., None]`."""
        if index != (..., None):
            raise NotImplementedError(f"the index {index} cannot be traced")
        return self.then("Unsqueeze", [-1], dtype=np.int64)

    @property
    def T(self) -> Traced:
        return self.then("Transpose")

    def take(self, places: ArrayLike, axis: int) -> Traced:
        return self.then("Gather", places, dtype=np.int64, axis=axis)

    def sum(self, axis: int) -> Traced:
        return self.then("ReduceSum", [axis], dtype=np.int64, keepdims=0)

    @staticmethod
    def concatenate(parts: Sequence[Any], axis: int = 0) -> Any:
        first, *others = parts
        return first.then("Concat", *others, axis=axis) if isinstance(first, Traced) else np.concatenate(parts, axis)
