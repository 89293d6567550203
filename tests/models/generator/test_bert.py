import shutil
import subprocess
import sys

import pytest
import torch

from solver import SuanshuError
from solver.core.paths import CHECKPOINTS
from solver.models.generator.pretrained import frozen_encoder, load_encoder

TEXTS = [["还剩", "<NUM>", "km", "?"], ["小明", "有", "<NUM>", "个", "苹果", "\U00020000", "?"]]


def test_a_texts_vectors_do_not_depend_on_its_batch():
    encoder = frozen_encoder("bert6", 6)
    texts = [list("一辆汽车从甲地开往乙地，平均每小时行驶多少千米？" * 3)[:size] for size in (19, 37, 45, 70)]
    for text, together in zip(texts, encoder(texts), strict=True):
        assert torch.allclose(together[: len(text)], encoder([text])[0], atol=1e-3)


def test_the_same_weights_solve_in_8_bits_and_can_be_tuned_in_floats():
    tuned = load_encoder("bert6", 6).eval()
    vectors = tuned(TEXTS[1:])[0]
    assert torch.cosine_similarity(vectors, frozen_encoder("bert6", 6)(TEXTS[1:])[0]).min() > 0.99
    vectors[:, 0].sum().backward()
    assert all(parameter.grad is not None for parameter in tuned.parameters())


def test_a_damaged_encoder_is_refused(tmp_path):
    for name in ("encoder.json", "pieces.txt"):
        shutil.copyfile(CHECKPOINTS / "bert6" / name, tmp_path / name)
    (tmp_path / "weights.safetensors").write_bytes(b"half a download")
    with pytest.raises(SuanshuError, match="damaged: weights"):
        load_encoder(str(tmp_path), 6)


def test_it_needs_no_transformers():
    program = (
        "import sys; sys.modules.update(transformers=None, huggingface_hub=None, tokenizers=None);"
        "from solver.models.generator.pretrained import frozen_encoder; frozen_encoder('bert6', 1)([['有']])"
    )
    subprocess.run([sys.executable, "-c", program], check=True, cwd=CHECKPOINTS.parent)
