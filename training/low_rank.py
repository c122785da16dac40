"""Training a transformer in PyTorch: fixed weights, with low-rank changes laid over some of them."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from alfred.networks.layers import EPSILON, HEADS

_RANK = 24


class Packing:
    """Texts lie end to end, and are padded only where tokens attend to one another."""

    def __init__(self, lengths):
        self._places = pad_sequence(torch.arange(sum(lengths)).split(lengths), batch_first=True)
        self._is_token = torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]
        self.firsts = self._places[:, 0]
        self.padding = torch.where(self._is_token, 0.0, -1e4)[:, None, None]

    def by_head(self, states):
        """Of all tokens, or of each text's first."""
        padded = states[:, None] if len(states) == len(self.firsts) else states[self._places]
        return padded.unflatten(-1, (HEADS, -1)).transpose(1, 2)

    def heard(self, scores, values):
        padded = ((scores + self.padding).softmax(-1) @ values).transpose(1, 2).flatten(2)
        return padded[:, 0] if padded.shape[1] == 1 else padded[self._is_token]


class LowRank(nn.Module):
    def __init__(self, mapped, changed):
        super().__init__()
        self.weights = {name: torch.from_numpy(np.array(values)) for name, values in mapped.items()}
        self.changed = changed
        shapes = [mapped[f"{name}.weight"].shape for name in changed]
        self.down = nn.ParameterList(torch.randn(ins, _RANK) / ins**0.5 for _, ins in shapes)
        self.up = nn.ParameterList(torch.zeros(_RANK, outs) for outs, _ in shapes)
        self.heads = nn.ModuleDict()

    @torch.no_grad()
    def resume(self, arrays):
        """A head that was fitted again is cut back to the vector that this network gives. A new one starts afresh."""
        for name, own in self._by_name().items():
            if name in arrays:
                own.copy_(torch.from_numpy(arrays[name][..., : own.shape[-1]].astype(np.float32)))

    def trained(self):
        return {name: each.detach().numpy().astype(np.float16) for name, each in self._by_name().items()}

    def dense(self, states, name):
        result = functional.linear(states, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])
        if name not in self.changed:
            return result
        index = self.changed.index(name)
        return result + states @ self.down[index] @ self.up[index]

    def normed(self, states, name):
        weight, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return functional.layer_norm(states, weight.shape, weight, bias, EPSILON)

    def _by_name(self):
        arrays = {f"{task}.{name}": each for task, head in self.heads.items() for name, each in head.named_parameters()}
        for name, down, up in zip(self.changed, self.down, self.up, strict=True):
            arrays |= {f"{name}.down": down, f"{name}.up": up}
        return arrays


class Descent:
    """The rate warms up, and then falls to nothing at the last step."""

    def __init__(self, network, rate, steps, warm_up=60, betas=(0.9, 0.999)):
        self._network = network
        self._optimiser = torch.optim.AdamW(network.parameters(), rate, betas, fused=True)
        self._schedule = torch.optim.lr_scheduler.LambdaLR(
            self._optimiser, lambda step: min((step + 1) / warm_up, 1 - step / steps)
        )

    def step(self, loss):
        self._optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self._network.parameters(), 1)
        self._optimiser.step()
        self._schedule.step()


def save(file, arrays, tasks):
    parts = ("encoder", "pooler", *tasks)
    np.savez(file, **{name: each for name, each in arrays.items() if name.split(".")[0] in parts})
