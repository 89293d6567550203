"""The public data sets, and where their publishers keep them."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from solver.core.messages import SuanshuError

SAMPLE = "sample"
"""The set that ships with Suanshu, and so is in no list of downloads."""


class DataFile(NamedTuple):
    name: str
    url: str
    checksum: str
    """SHA-256, or `git:` and the hash of the file's blob where that is all that is published."""
    size: int = 0
    """Roughly, in bytes."""

    def matches(self, content: bytes) -> bool:
        if not self.checksum.startswith("git:"):
            return hashlib.sha256(content).hexdigest() == self.checksum
        blob = hashlib.sha1(b"blob %d\0" % len(content))
        blob.update(content)
        return f"git:{blob.hexdigest()}" == self.checksum


def _github(repository: str, commit: str, path: str, checksum: str, size: int) -> DataFile:
    url = f"https://raw.githubusercontent.com/{repository}/{commit}/{path}"
    return DataFile(Path(path).name, url, checksum, size)


_APE210K = ("Chenny0808/ape210k", "52c52ebb517fdcd3dc69e908cc45f8bb0a121094")
_APE210K_VALID = _github(
    *_APE210K,
    "data/valid.ape.json",
    "4dd04177b44ba930d4a318934fe8c0de9fb2c510825a27dd2129280c1a2a5df1",
    1_955_771,
)
DATASETS: dict[str, tuple[DataFile, ...]] = {
    "math23k": (
        _github(
            "ShichaoSun/math_seq2tree",
            "8d3cda8a75b3aea301a551a8e051f02032a415a1",
            "data/Math_23K.json",
            "efe5e761b92c3329e3504e1e97e2f84abd9a409330448ad89f404d4b1f39e986",
            8_742_551,
        ),
        _github(
            "SCNU203/Math23k",
            "b1135a5dddc77bcc30b4e8b021b25c68d6e15dea",
            "math23k_test.json",
            "3145d8f3eb33f3befc85e1023886b6b2c10eb40279068e989cd6cd7e56e6b8d0",
            384_592,
        ),
        _github(
            "2003pro/Graph2Tree",
            "05b48a1608b1ad8cd7a7246910d0ebfad63ff051",
            "mawps/data/valid23k_processed.json",
            "ac955ad4b84dcbc9670025c5fe1492cb3d38e8ea4b40a976d29802e0e163543e",
            1_606_952,
        ),
    ),
    "ape210k": (_APE210K_VALID,),
    "ape210k-full": (
        _github(*_APE210K, "data/train.ape.json", "git:6713c82ee3b593c92ce9f8420e38911253fdc3ea", 78_000_000),
        _APE210K_VALID,
        _github(
            *_APE210K,
            "data/test.ape.json",
            "4e0f7da10a6acad5f16eb8572b153dcc9e164ec054f9ab402f2c07f14c80465b",
            2_000_000,
        ),
    ),
    "cm17k": (
        _github(
            "QinJinghui/NS-Solver",
            "e3a8dd9bbbbba3f51e5bca8f19db33902d577526",
            "dataset/cm17k/valid.json",
            "20377d3c4a8df1be50f2e1d1c87a571e76db3986d9099b63e5bc0383820637ee",
            1_764_455,
        ),
    ),
    "ccf": (
        _github(
            "MathWordProblem/mwp_pytorch",
            "f6785b0353109b446fbeaac98b0902255b9142ff",
            "dataset/contest/train.csv",
            "628db26064a59952ba56f0a9acfee6957d7537ff0cea6eec6fa583ce1da51026",
            1_562_334,
        ),
    ),
    "unbiasedmwp": (
        _github(
            "the-jb/athena-math",
            "31a10b52eb461a88cc320d96a52c814f1de72534",
            "data/umwp/train.csv",
            "a1dc7e06ffbaa2377549319f0b5251f4363430f9421c8ae87037229d4fc2e1e3",
            848_399,
        ),
        _github(
            "the-jb/athena-math",
            "31a10b52eb461a88cc320d96a52c814f1de72534",
            "data/umwp/dev.csv",
            "dd091ac9a683d27fedbbc86e0151c8add38189a52795221b723dcdf4c2ac2c8d",
            67_883,
        ),
    ),
    "cmath": (
        _github(
            "XiaoMi/cmath",
            "9fa13ef0b2d03f5a18c1ace7001248d3981d65ea",
            "datasets/cmath_dev.jsonl",
            "b9c6333a31fd740e7f5b5a71022bd59e00748798a3377364346d280549b25e3b",
            117_774,
        ),
    ),
    "hmwp": (
        _github(
            "QinJinghui/SAU-Solver",
            "cde57e6b08fd643f9ccdac8f672d56a2bd470edf",
            "dataset/hmwp/hmwp.json",
            "d9b38ba1f347b04b536bd5d5a9b936bc651049089c437d1b97923ffbf32be9cd",
            2_757_419,
        ),
    ),
    "gsm8k-zh": (
        _github(
            "NJUNLP/QAlign",
            "a65ee63836e41896466a1b81834d8db0deaf4324",
            "data/gsmtrans/gsm8kinstruct_question/zh-en/train.zh",
            "56e07faecdf055275e7af4415ce4261bfa09c134dcb6b79599df7ee77231359f",
            1_568_485,
        ),
        _github(
            "NJUNLP/QAlign",
            "a65ee63836e41896466a1b81834d8db0deaf4324",
            "data/gsmtrans/gsm8kinstruct_question/zh-en/train.en",
            "16fb6a4082b254fea562950a9113b7f767a9f3103a96292d80d9538624d53fa6",
            1_735_191,
        ),
        _github(
            "ai4ed/ArithmeticGPT",
            "c8de4b8e689578a7c6853ae9cd785b97fff7d0f9",
            "data/GSM8K/train.jsonl",
            "17f347dc51477c50d4efb83959dbb7c56297aba886e5544ee2aaed3024813465",
            4_166_206,
        ),
    ),
    "weak12k": (
        _github(
            "pass-lin/CMCTS",
            "9250dcef1da3fcd80df4244885baf0f268675c8b",
            "data/Weak12K/weekly12k_valid_clean.json",
            "ad0bddde63e8c4f658a34150ea6e3619c381320c3818654bf0797d934d82e1a0",
            1_055_740,
        ),
        _github(
            "pass-lin/CMCTS",
            "9250dcef1da3fcd80df4244885baf0f268675c8b",
            "data/Weak12K/weekly12k_test_clean.json",
            "a785a0ecbc138c912d9bd67d47eecdfd3fed03f194d41957759763bd7dda8ec4",
            1_050_037,
        ),
    ),
    "ape210k-sample": (
        _github(
            "percent4/llm_math_solver",
            "a9dd6f79b06fe0a9e4f2eaa621ad31f1d85cc3e6",
            "data_systhesis/data/ape210k_sample_data.json",
            "97d983f64e462c5d7c99473c1b6a50ad3054a5303298db465c8664420d7bd613",
            2_035_356,
        ),
    ),
}


def dataset_files(name: str) -> tuple[DataFile, ...]:
    if name not in DATASETS:
        raise SuanshuError("data.unknown", name=name, known=", ".join([SAMPLE, *DATASETS]))
    return DATASETS[name]
