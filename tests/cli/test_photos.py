import json

import pypdfium2 as pdfium

from tests.papers.photographs import printed, saved


def test_photos_are_one_paper_and_the_key_is_written_on_the_straightened_pages(run, tmp_path):
    pages = printed("1、3千米=（        ）米", "", ""), printed("2、5千克=（        ）克", "", "")
    for number, page in enumerate(pages):
        (tmp_path / f"{number}.jpg").write_bytes(
            saved(page.rotate(93, expand=True, fillcolor="white"), "JPEG")
        )
    files = ("--file", "0.jpg", "--file", "1.jpg")
    code, out, _ = run("solve", *files, "--format", "jsonl", "--style", "in-place", "--output", "key.pdf")
    assert not code
    assert [json.loads(line)["answer"] for line in out.splitlines()] == ["3000", "5000"]
    key = pdfium.PdfDocument((tmp_path / "key.pdf").read_bytes())
    assert [page.get_textpage().get_text_range() for page in key] == ["3000", "5000"]
    assert key[0].get_width() > key[0].get_height()
    key.close()


def test_only_photos_are_joined(run, tmp_path):
    (tmp_path / "a.txt").write_text("3+4=")
    code, _, error = run("solve", "--file", "a.txt", "--file", "a.txt")
    assert code and "Only photos can be joined" in error
