"""Write an ONNX graph as one would write the computation itself: `graph.Add(x, y)` gives the name of the sum."""

from collections.abc import Callable, Iterator, Mapping
from itertools import count
from typing import Any, TypeAlias

import numpy as np
from onnx import TensorProto, helper, numpy_helper

Value: TypeAlias = str  # the name of an input, a weight or a result

FLOAT, INTEGER = TensorProto.FLOAT, TensorProto.INT64
_RUNTIME = "com.microsoft"  # the domain of ONNX Runtime's own operators
_FUSED = {"BiasGelu", "MatMulIntegerToFloat", "MultiHeadAttention"}
_OPSET, _IR_VERSION = 17, 8


class Graph:
    """Has a method for each operator. Its inputs are values or arrays, and its keywords are attributes."""

    def __init__(self, numbers: Iterator[int] | None = None) -> None:
        self._numbers = numbers or count()
        self._inputs, self._nodes, self._constants = list[Any](), list[Any](), dict[str, Any]()

    def __getattr__(self, operator: str) -> Callable[..., Value]:
        def apply(*inputs: Any, name: Value = "", **attributes: Any) -> Value:
            values = [value if isinstance(value, str) else self._constant(value) for value in inputs]
            result, domain = name or self._name(), _RUNTIME if operator in _FUSED else None
            self._nodes.append(helper.make_node(operator, values, [result], domain=domain, **attributes))
            return result

        return apply

    def input(self, name: Value, dtype: int, *, many: bool = False) -> Value:
        """Declare a tensor, or a list of many."""
        declare = helper.make_tensor_sequence_value_info if many else helper.make_tensor_value_info
        self._inputs.append(declare(name, dtype, None))
        return name

    def map(self, function: Callable[..., Value], *lists: tuple[Value, int]) -> Value:
        """Return function(graph, *items) for the items of the lists in turn, joined along the second axis."""
        body = Graph(self._numbers)
        result = function(body, *(body.input(self._name(), dtype) for _, dtype in lists))
        results = self.SequenceMap(*(name for name, _ in lists), body=body._finished([result], {}))
        return self.ConcatFromSequence(results, axis=1)

    def model(self, outputs: list[Value], weights: Mapping[Value, Any], metadata: dict[str, str]) -> bytes:
        """Return the contents of an .onnx file."""
        opsets = [helper.make_opsetid("", _OPSET), helper.make_opsetid(_RUNTIME, 1)]
        model = helper.make_model(self._finished(outputs, weights), opset_imports=opsets, ir_version=_IR_VERSION)
        helper.set_model_props(model, metadata)
        return model.SerializeToString()

    def _finished(self, outputs: list[Value], weights: Mapping[Value, Any]) -> Any:
        results = [helper.make_tensor_value_info(name, FLOAT, None) for name in outputs]
        arrays = (numpy_helper.from_array(array, name) for name, array in {**self._constants, **weights}.items())
        return helper.make_graph(self._nodes, self._name(), self._inputs, results, list(arrays))

    def _constant(self, array: Any) -> Value:
        self._constants[name := self._name()] = np.asarray(array)
        return name

    def _name(self) -> Value:
        return f"value {next(self._numbers)}"
