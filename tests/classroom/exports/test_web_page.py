import re

from solver.classroom.exports import export


def test_the_page_has_no_script_and_fetches_nothing(handout, item):
    odd = '</title></style><script src="x"></script><img src=x>'
    page = export(
        handout(item(odd, label=odd, section=odd, answer=odd, included_answer=odd), title=odd), "html"
    ).decode()
    assert not re.search(r"<(script|img|link|iframe)|url\(|@import|https?:", page)
    assert "default-src 'none'" in page


def test_the_page_is_a4_in_the_problems_script(handout, item):
    page = export(handout(item("買3個還剩幾個？"), title=""), "html").decode()
    assert '<html lang="zh-Hant-TW">' in page and "size: A4" in page
