"""CommCNN and the MLP against ONNX Runtime (forward) and PyTorch (training).

Each benchmark leaves its inputs, a model file and its logits in a folder. The peers load those
weights, run on those inputs, and get their best batch size or memory format.
"""

import io
import json
import math
import sys
import warnings

import numpy as np
import onnxruntime
import torch
from harness import Row, timed
from torch import nn
from torch.nn import functional

ONNX = f"ONNX Runtime {onnxruntime.__version__.rsplit('.', 1)[0]}"
TORCH = f"PyTorch {torch.__version__.split('+')[0]}"
TOLERANCE = 1e-4


class CommCnn(nn.Module):
    def __init__(self, rows, columns, outputs):
        super().__init__()
        self.example = (1, rows, columns)
        self.square1, self.square2, self.square3 = (nn.Conv2d(c, 16, 3, padding=1) for c in (1, 16, 16))
        self.wide1, self.wide2 = nn.Conv2d(1, 16, (1, columns)), nn.Conv2d(16, 16, 1)
        self.long1, self.long2 = nn.Conv2d(1, 16, (rows, 1)), nn.Conv2d(16, 16, 1)
        self.dense1 = nn.Linear(16 * (math.ceil(rows / 8) * math.ceil(columns / 8) + 2), 64)
        self.dense2 = nn.Linear(64, outputs)

    def forward(self, matrix):
        square = matrix
        for convolution in (self.square1, self.square2, self.square3):
            square = functional.max_pool2d(convolution(square).relu(), 2, ceil_mode=True)
        wide = functional.adaptive_max_pool2d(self.wide2(self.wide1(matrix).relu()).relu(), 1)
        long = functional.adaptive_max_pool2d(self.long2(self.long1(matrix).relu()).relu(), 1)
        joined = torch.cat([part.flatten(1) for part in (square, wide, long)], 1)
        return self.dense2(self.dense1(joined).relu())


class Mlp(nn.Module):
    def __init__(self, *widths):
        super().__init__()
        self.example = widths[:1]
        for number, (inputs, outputs) in enumerate(zip(widths, widths[1:]), 1):
            self.add_module(f"dense{number}", nn.Linear(inputs, outputs))

    def forward(self, x):
        *hidden, last = self.children()
        for layer in hidden:
            x = functional.dropout(layer(x).relu(), 0.1, self.training)
        return last(x)


def load(file, name):
    """One network of a Kith model file, as a PyTorch module."""
    content = file.read_bytes()
    start = 8 + int.from_bytes(content[:8], "little")
    header = json.loads(content[8:start])
    kind, *sizes = header.pop("__metadata__")[f"kith.network.{name}"].split()
    module = {"commcnn": CommCnn, "mlp": Mlp}[kind](*map(int, sizes))
    weights = {}
    for key in module.state_dict():
        entry = header[f"{name}.{key}"]
        values = np.frombuffer(content[start:][slice(*entry["data_offsets"])], "<f4")
        weights[key] = torch.tensor(values).reshape(entry["shape"])
    module.load_state_dict(weights)
    return module.eval()


def compare(bench):
    torch.set_num_threads(1)
    yield from network(bench, "MLP", "MlpBenchmark", "forward200", 128)
    yield from network(bench, "CommCNN, full", "CommCnnBenchmark", "forward", 64, matrices="full")
    real = bench.data("types/messenger")
    yield from network(bench, "CommCNN, messenger", "CommCnnBenchmark", "forward", 64, matrices=real)


def network(bench, job, benchmark, forward, batch, **params):
    kith_seconds = bench.jmh(f"{benchmark}.{forward}", samples=bench.scratch, **params)
    module = load(bench.scratch / "model.safetensors", "sample")
    inputs = torch.tensor(np.fromfile(bench.scratch / "inputs.f32", "<f4")).reshape(-1, *module.example)
    logits = np.fromfile(bench.scratch / "logits.f32", "<f4").reshape(len(inputs), -1)
    error = np.abs(module(inputs).detach().numpy() - logits).max()
    if not error <= TOLERANCE:
        sys.exit(f"{job}: Kith's logits differ from PyTorch's by {error}")

    seconds, size = onnx_forward(module, inputs)
    note = f"batch {size}; logits up to {np.abs(logits).max():.0f} within {error:.0e} of PyTorch's"
    yield Row(f"{job}, forward", ONNX, seconds, kith_seconds, note)

    formats = [torch.contiguous_format] + [torch.channels_last] * (inputs.dim() == 4)
    labels = torch.tensor(logits.argmax(1))
    seconds = min(torch_training(module, inputs, labels, batch, layout) for layout in formats)
    yield Row(f"{job}, training", TORCH, seconds, bench.jmh(f"{benchmark}.train", **params), f"batch {batch}")


def median_seconds(work):
    return np.median([timed(work)[0] for _ in range(5)])


def onnx_forward(module, inputs):
    """The CPU seconds of one example at the best batch size, and that size."""
    graph = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(module, (inputs[:2],), graph, dynamo=False, input_names=["x"], dynamic_axes={"x": [0]})
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(graph.getvalue(), options)

    def seconds(size):
        batches = [{"x": part.numpy()} for part in inputs.split(size)] * 3
        return median_seconds(lambda: [session.run(None, batch) for batch in batches]) / (3 * len(inputs))

    return min((seconds(size), size) for size in (16, 32, 64, 128, 256, 512, 1024))


def torch_training(module, inputs, labels, batch, layout, steps=100):
    """The CPU seconds of one example."""
    module.to(memory_format=layout).train()
    adam = torch.optim.AdamW(module.parameters(), 1e-3, fused=True)

    def train():
        for chosen in torch.randint(len(inputs), (steps, batch)):
            adam.zero_grad()
            logits = module(inputs[chosen].contiguous(memory_format=layout))
            functional.cross_entropy(logits, labels[chosen]).backward()
            adam.step()

    return median_seconds(train) / (steps * batch)
