"""A model run by ONNX Runtime. Only worker processes load one."""

from pathlib import Path
from typing import Any

import onnxruntime

from accessible_cards.voice.sound import Samples

Arrays = dict[str, Samples]


class Network:
    def __init__(self, path: Path, threads: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        # Memory that is pooled is never given back, and threads that spin cost more than they save.
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.add_session_config_entry("session.set_denormal_as_zero", "1")
        onnxruntime.disable_telemetry_events()  # For builds that report through Windows, and ignore the variable.
        self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        self.inputs: list[str] = [each.name for each in self._session.get_inputs()]
        self._outputs: list[str] = [each.name for each in self._session.get_outputs()]

    def __call__(self, inputs: dict[str, Any]) -> Arrays:
        return dict(zip(self._outputs, self._session.run(self._outputs, inputs), strict=True))
