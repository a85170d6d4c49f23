"""Fetch a small Llama or dense Granite 4 model from Hugging Face, and write it as GGUF for llama.cpp.

Usage: small_model.py MODEL FILE. llama.cpp's own converter needs PyTorch, which is many times larger than the model.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
import numpy.typing as npt
from huggingface_hub import snapshot_download
from safetensors import deserialize

Config = dict[str, Any]


def family(config: Config) -> tuple[str, str]:
    """Return llama.cpp's names for the model's architecture and pre-tokenizer."""
    if config["model_type"] == "llama":
        return "llama", "smollm"
    dense = not config.get("num_local_experts") and set(config.get("layer_types", ())) == {"attention"}
    if config["model_type"] == "granitemoehybrid" and dense:
        return "granite", "dbrx"
    sys.exit(f"this {config['model_type']} model is neither Llama nor Granite 4 without experts and Mamba layers")


def describe(writer: gguf.GGUFWriter, config: Config) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config.get("shared_intermediate_size") or config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    if writer.arch == "granite":
        writer.add_attention_scale(config["attention_multiplier"])
        writer.add_embedding_scale(config["embedding_multiplier"])
        writer.add_residual_scale(config["residual_multiplier"])
        writer.add_logit_scale(config["logits_scaling"])


def add_tokenizer(writer: gguf.GGUFWriter, folder: Path, pre_tokenizer: str) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_text(encoding="utf-8"))
    ids: dict[str, int] = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.__getitem__)
    # The server leaves control tokens out of a reply, and its parser has to see marks such as <tool_call>.
    added = {
        token["content"]: gguf.TokenType.CONTROL
        if token["special"] or token["content"].startswith("<|")
        else gguf.TokenType.USER_DEFINED
        for token in tokenizer["added_tokens"]
    }
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(pre_tokenizer)
    writer.add_token_list(tokens)
    writer.add_token_types([added.get(token, gguf.TokenType.NORMAL) for token in tokens])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer, quiet=True)


def from_bfloat16(data: bytes, shape: list[int]) -> npt.NDArray[np.float32]:
    return (np.frombuffer(data, np.uint16).astype(np.uint32) << 16).view(np.float32).reshape(shape)


def interleave(weights: npt.NDArray[np.float32], heads: int) -> npt.NDArray[np.float32]:
    """llama.cpp rotates neighbouring rows of a head, where the checkpoint rotates its two halves."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def read_weights(folder: Path) -> Iterator[tuple[str, npt.NDArray[np.float32]]]:
    """Yield the tensors under Llama's names. Granite keeps the gate and up projections in one."""
    tensors = deserialize((folder / "model.safetensors").read_bytes())  # type: ignore[no-untyped-call]
    for name, tensor in tensors:
        if tensor["dtype"] != "BF16":
            sys.exit(f"{name} is not a bfloat16 tensor")
        weights = from_bfloat16(tensor["data"], tensor["shape"])
        if "shared_mlp.input_linear" in name:
            gate, up = np.split(weights, 2)
            yield name.replace("shared_mlp.input_linear", "mlp.gate_proj"), gate
            yield name.replace("shared_mlp.input_linear", "mlp.up_proj"), up
        else:
            yield name.replace("shared_mlp.output_linear", "mlp.down_proj"), weights


def add_weights(writer: gguf.GGUFWriter, folder: Path, config: Config) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, weights in read_weights(folder):
        target = names.get_name(name, try_suffixes=(".weight",))
        if target is None:
            sys.exit(f"{name} is not a tensor of a Llama model")
        if (role := name.split(".")[-2]) in heads:
            weights = interleave(weights, heads[role])
        kind = gguf.GGMLQuantizationType.Q8_0 if weights.ndim == 2 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(target, gguf.quantize(weights, kind), raw_dtype=kind)


def main(model: str, file: str) -> None:
    folder = Path(snapshot_download(model, allow_patterns=["*.json", "*.txt", "*.jinja", "model.safetensors"]))
    config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    partial = Path(file + ".part")
    architecture, pre_tokenizer = family(config)
    writer = gguf.GGUFWriter(partial, architecture)
    describe(writer, config)
    add_tokenizer(writer, folder, pre_tokenizer)
    add_weights(writer, folder, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    partial.replace(file)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2])
