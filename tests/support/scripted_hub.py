"""A model hub on loopback, and a tiny model in SmolLM2's form for it to serve."""

import hashlib
import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np


def tiny_weights():
    """Random float32 tensors that bfloat16 holds exactly."""
    shapes = {
        "model.embed_tokens.weight": (4, 64),
        "model.norm.weight": (64,),
        "model.layers.0.self_attn.q_proj.weight": (64, 64),
        "model.layers.0.mlp.up_proj.weight": (4096, 64),
    }
    random = np.random.default_rng(0)
    return {name: random.integers(-64, 64, shape).astype(np.float32) / 64 for name, shape in shapes.items()}


def safetensors(weights):
    header, data = {}, b""
    for name, values in weights.items():
        stored = (values.view(np.uint32) >> 16).astype("<u2").tobytes()
        header[name] = {"dtype": "BF16", "shape": values.shape, "data_offsets": [len(data), len(data) + len(stored)]}
        data += stored
    encoded = json.dumps(header).encode()
    return len(encoded).to_bytes(8, "little") + encoded + data


def sharded_repository():
    """The same model in SmolLM3's form."""
    files, weights = tiny_repository(), list(tiny_weights().items())
    return {
        "config.json": json.dumps(json.loads(files["config.json"]) | {"model_type": "smollm3"}).encode(),
        "tokenizer.json": files["tokenizer.json"].replace(b'["a b"]', b'[["a", "b"]]'),
        "model-00001-of-00002.safetensors": safetensors(dict(weights[:2])),
        "model-00002-of-00002.safetensors": safetensors(dict(weights[2:])),
    }


def tiny_repository():
    config = {
        "model_type": "llama",
        "vocab_size": 4,
        "max_position_embeddings": 128,
        "hidden_size": 64,
        "intermediate_size": 4096,
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
        "num_key_value_heads": 2,
        "rms_norm_eps": 1e-5,
        "rope_theta": 10000,
        "bos_token_id": 0,
        "eos_token_id": 0,
    }
    tokenizer = {
        "model": {"vocab": {"<|im_end|>": 0, "a": 1, "b": 2, "ab": 3}, "merges": ["a b"]},
        "added_tokens": [{"id": 0, "content": "<|im_end|>", "special": True}],
    }
    return {
        "config.json": json.dumps(config).encode(),
        "tokenizer.json": json.dumps(tokenizer).encode(),
        "tokenizer_config.json": json.dumps({"chat_template": "{{ messages }}"}).encode(),
        "model.safetensors": safetensors(tiny_weights()),
    }


class ScriptedHub:
    """Serves `files` under every repository's name, and refuses any other file."""

    def __init__(self):
        self.files = tiny_repository()
        self.requests = []  # (method, file name, headers)
        self.paths = set()
        self.stall_at = None  # the next download of the weights hangs after this many bytes
        self.drop_at = None  # or is cut there
        self.honours_ranges = True
        self.corrupts = False
        self.claimed_size = None
        self.go_on = threading.Event()

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.hub = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.go_on.set()
        self._server.shutdown()
        self._server.server_close()

    def ranges_asked(self, name="model.safetensors"):
        return [headers["Range"] for method, asked, headers in self.requests if (method, asked) == ("GET", name)]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, name = self.server.hub, self.path.rpartition("/")[2]
        hub.requests.append((self.command, name, self.headers))
        hub.paths.add(self.path)
        if name not in hub.files:
            self.send_error(403)
            return
        content = hub.files[name]
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if hub.honours_ranges else 0
        self.send_response(206 if start else 200)
        self.send_header("ETag", f'"{hashlib.sha256(content).hexdigest()}"')
        self.send_header("Content-Length", str(hub.claimed_size or len(content) - start))
        self.end_headers()
        if self.command == "GET":
            with suppress(ConnectionError):
                self._send(hub, name, content[start:])

    do_HEAD = do_GET

    def _send(self, hub, name, content):
        if name != "model.safetensors":
            self.wfile.write(content)
            return
        stall_at, drop_at, hub.stall_at, hub.drop_at = hub.stall_at, hub.drop_at, None, None
        if stall_at:
            self.wfile.write(content[:stall_at])
            hub.go_on.wait()
        self.wfile.write(bytes(len(content)) if hub.corrupts else content[stall_at:drop_at])

    def log_message(self, *arguments):
        pass
