"""A BERT encoder (Devlin et al., 2019) that needs only torch, from a folder of 8-bit weights.

A matrix is stored as int8 beside a `.scale` for each of its rows. It is multiplied as it is stored where
the processor can, and turned into floats elsewhere and for fine-tuning.
"""

import platform
from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

Weights = Mapping[str, Tensor]

_HEAD_WIDTH = 64
_DROPOUT = 0.1


def has_int8_kernels() -> bool:
    return platform.machine().lower() in ("x86_64", "amd64") and torch.backends.mkldnn.is_available()


class Bert(nn.Module):
    def __init__(self, weights: Weights, layers: int, *, in_int8: bool) -> None:
        super().__init__()
        self.pieces = nn.Parameter(_floats(weights, "pieces"))
        self.positions = nn.Parameter(_floats(weights, "positions"))
        self.norm = _norm(weights, "norm")
        self.layers = nn.ModuleList(_Layer(weights, f"layers.{depth}", in_int8) for depth in range(layers))

    def forward(self, ids: Tensor, is_piece: Tensor) -> Tensor:
        """Two of [batch, pieces] -> [pieces of all rows, width]. Only attention sees any padding."""
        # Found once, since a GPU must wait each time that a mask picks rows.
        places = is_piece.flatten().nonzero()[:, 0]
        states = functional.embedding(ids.flatten()[places], self.pieces)
        states = self.norm(states + functional.embedding(places % ids.shape[1], self.positions))
        states = functional.dropout(states, _DROPOUT, self.training)
        for layer in self.layers:
            states = layer(states, is_piece, places)
        result: Tensor = states
        return result

    def stored(self) -> dict[str, Tensor]:
        """The weights as `__init__` takes them."""
        stored = {}
        for name, weight in self.state_dict().items():
            if weight.dim() == 2 and name != "positions":
                scale = (weight.abs().amax(1) / 127).clamp(min=1e-6).half()
                stored[name] = (weight / scale[:, None]).round().clamp(-127, 127).to(torch.int8).cpu()
                stored[f"{name}.scale"] = scale.cpu()
            else:
                stored[name] = weight.half().cpu()
        return stored


class _Layer(nn.Module):
    def __init__(self, weights: Weights, name: str, in_int8: bool) -> None:
        super().__init__()
        linear = _Int8Linear if in_int8 else _linear
        self.heads, self.mix, self.widen, self.narrow = (
            linear(weights, f"{name}.{part}") for part in ("heads", "mix", "widen", "narrow")
        )
        self.mix_norm, self.norm = _norm(weights, f"{name}.mix_norm"), _norm(weights, f"{name}.norm")
        self.dropout = nn.Dropout(_DROPOUT)

    def forward(self, states: Tensor, is_piece: Tensor, places: Tensor) -> Tensor:
        heads = self.heads(states)
        if isinstance(self.heads, _Int8Linear):
            # Padding changes a sum's last digits, which rounding to int8 would magnify.
            texts = heads.split(is_piece.sum(1).tolist())
            found = torch.cat([_attend(text[None])[0] for text in texts])
        else:
            padded = heads.new_zeros(is_piece.numel(), heads.shape[1]).index_copy_(0, places, heads)
            found = _attend(padded.unflatten(0, is_piece.shape), is_piece[:, None, None])
            found = found.flatten(0, 1).index_select(0, places)
        states = self.mix_norm(states + self.dropout(self.mix(found)))
        result: Tensor = self.norm(states + self.dropout(self.narrow(functional.gelu(self.widen(states)))))
        return result


def _attend(heads: Tensor, mask: Tensor | None = None) -> Tensor:
    """[batch, pieces, 3 × width] -> [batch, pieces, width]."""
    queries, keys, values = heads.view(*heads.shape[:2], 3, -1, _HEAD_WIDTH).permute(2, 0, 3, 1, 4)
    return functional.scaled_dot_product_attention(queries, keys, values, mask).transpose(1, 2).flatten(2)


class _Int8Linear(nn.Module):
    """Each input row is rounded on a scale of its own, so a text's vectors don't depend on its batch."""

    def __init__(self, weights: Weights, name: str) -> None:
        super().__init__()
        self._packed = torch.ops.onednn.qlinear_prepack(weights[f"{name}.weight"], None)
        self._scales, self._bias = weights[f"{name}.weight.scale"].float(), weights[f"{name}.bias"].float()
        self._middle = torch.full(weights[f"{name}.weight"].shape[1:], 128.5)
        self._zeros = torch.zeros(len(self._scales), dtype=torch.long)

    def forward(self, rows: Tensor) -> Tensor:
        step = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True)).clamp_(min=1e-6) / 127
        # By way of int16, which takes a third of the time.
        rounded = torch.addcdiv(self._middle, rows, step).short().byte()
        inputs, weights = (rounded, 1.0, 128), (self._packed, self._scales, self._zeros, None)
        product = torch.ops.onednn.qlinear_pointwise(*inputs, *weights, 1.0, 0, torch.float32, "none", [], "")
        return torch.addcmul(self._bias, product, step, out=product)


def _floats(weights: Weights, name: str) -> Tensor:
    scale = weights.get(f"{name}.scale")
    return weights[name].float() if scale is None else weights[name] * scale.float()[:, None]


def _filled(module: nn.Module, weights: Weights, name: str) -> nn.Module:
    module.weight, module.bias = (nn.Parameter(_floats(weights, f"{name}.{p}")) for p in ("weight", "bias"))
    return module


def _linear(weights: Weights, name: str) -> nn.Module:
    outputs, inputs = weights[f"{name}.weight"].shape
    return _filled(nn.Linear(inputs, outputs, device="meta"), weights, name)


def _norm(weights: Weights, name: str) -> nn.Module:
    return _filled(nn.LayerNorm(len(weights[f"{name}.weight"]), eps=1e-12), weights, name)
