"""Navigation. Each page sets itself up, because a deep link on a fresh server skips this file."""

import streamlit as st

from solver.ui.page import PAGES, script

st.navigation(
    [
        st.Page("pages/solve.py", url_path="home", default=True),
        # The default page has no address of its own, so it is listed again to answer at /solve.
        st.Page("pages/solve.py"),
        *(st.Page(script(name)) for name in PAGES if name != "solve"),
    ],
    position="hidden",
).run()
