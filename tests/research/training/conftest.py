import pytest

from solver.research.training.recipe import Recipe, load_recipe


@pytest.fixture
def wide_recipe(tiny_recipe):
    """The classroom recipe's switches on a tiny network, with any sections changed."""

    def make(epochs=1, **sections):
        fields = load_recipe(tiny_recipe(epochs)).model_dump()
        fields["generator"] = load_recipe("classroom").generator.model_dump() | {
            "width": 64,
            "embedding_width": 16,
            "dropout": 0.05,
            "character_dropout": 0,
        }
        fields["data"] |= {"restate": True, "min_word_count": 1}
        fields["training"] |= {"matrix_learning_rate": 0.02}
        for name, changes in sections.items():
            fields[name] = (fields[name] or {}) | changes if isinstance(changes, dict) else changes
        return Recipe.model_validate(fields)

    return make


@pytest.fixture
def tiny_bert(tmp_path, monkeypatch):
    from transformers import BertConfig, BertModel

    monkeypatch.setenv("SUANSHU_DATA", str(tmp_path / "data"))
    symbols = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "12", *"有个只每几还剩共元米,?"]
    config = BertConfig(
        vocab_size=len(symbols),
        hidden_size=8,
        num_hidden_layers=2,
        num_attention_heads=1,
        intermediate_size=8,
    )
    BertModel(config).save_pretrained(tmp_path / "bert")
    (tmp_path / "bert" / "vocab.txt").write_text("\n".join(symbols), encoding="utf-8")
    return str(tmp_path / "bert")
